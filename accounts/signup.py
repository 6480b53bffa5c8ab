"""Who may become a player here."""

from django.conf import settings

from accounts.models import Person


def may_join(address: str) -> bool:
    address = address.lower()
    # Asked whatever the policy, so that the time taken does not tell who has an account.
    member = Person.objects.filter(email=address, last_login__isnull=False).exists()
    allowed = settings.GOLF_SIGNUP  # None when sign-up is open
    return member or allowed is None or address in allowed or address.rpartition("@")[2] in allowed
