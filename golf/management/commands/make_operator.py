import logging
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.addresses import read_address
from accounts.models import Person

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Open the admin to the person with this address, or close it to them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("address")
        parser.add_argument("--revoke", action="store_true", help="close it, with effect at once")

    def handle(self, *args: Any, address: str, revoke: bool, **options: Any) -> None:
        try:
            address = read_address(address)
        except ValidationError as error:
            raise CommandError(error.messages[0]) from None
        if revoke and not Person.objects.filter(email=address, is_operator=True).exists():
            raise CommandError(f"{address} is not an operator.")
        person = Person.objects.at(address)
        person.is_operator = not revoke
        person.save(update_fields=["is_operator"])
        facts = {"operator": person.pk}
        logger.info("Operator %s", "revoked" if revoke else "made", extra={"facts": facts})
        if revoke:
            self.stdout.write(f"{address} is no longer an operator.")
        else:
            self.stdout.write(f"{address} can now sign in at {settings.GOLF_BASE_URL}/admin/")
