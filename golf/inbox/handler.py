"""The one handler of incoming mail."""

import hashlib
import logging
from collections.abc import Sequence
from datetime import timedelta
from enum import StrEnum, auto

from django.db import transaction
from django.utils import timezone, translation

from golf.inbox import bounces, replies
from golf.inbox.answers import post_answer
from golf.inbox.message import Incoming, UnreadableError, read_message
from golf.models import Arrival
from golf.notify.reply_address import Ticket, is_game_address, ticket_for

logger = logging.getLogger(__name__)

REMEMBERED_FOR = timedelta(days=60)
MAX_GAME_ADDRESSES = 5  # tried in one mail


class Verdict(StrEnum):
    APPLIED = auto()
    ANSWERED = auto()  # it changed nothing
    REPEATED = auto()
    IGNORED = auto()  # a machine wrote it
    NOT_OURS = auto()
    UNREADABLE = auto()
    REPORT = auto()


def receive(raw: bytes, recipients: Sequence[str] = ()) -> Verdict:
    """Act on one raw message. `recipients` are the envelope's, where they are known.

    Only the address that it was sent to proves anything. `From` is never read.
    """
    try:
        mail = read_message(raw)
    except UnreadableError as error:
        logger.warning("A mail was refused: %s", error)
        return Verdict.UNREADABLE
    if mail.report:
        bounces.take_report(mail.report)
        return Verdict.REPORT
    if mail.automatic:
        return Verdict.IGNORED
    addresses = [address for address in (*recipients, *mail.recipients) if is_game_address(address)]
    for address in addresses[:MAX_GAME_ADDRESSES]:
        if ticket := ticket_for(address):
            return _apply(ticket, mail, raw)
    return Verdict.NOT_OURS


def forget_old() -> None:
    Arrival.objects.filter(at__lt=timezone.now() - REMEMBERED_FOR).delete()


@transaction.atomic
def _apply(ticket: Ticket, mail: Incoming, raw: bytes) -> Verdict:
    # Not the raw bytes, which gain headers on the way, nor the id alone, which senders may reuse.
    identity = f"{ticket.place.key} {ticket.prompt} {mail.message_id} {mail.text}"
    unnamed = b"" if mail.message_id else raw
    digest = hashlib.sha256(identity.encode(errors="replace") + unnamed).hexdigest()
    if not Arrival.objects.get_or_create(digest=digest)[1]:
        return Verdict.REPEATED
    person = ticket.place.person
    assert person is not None
    with translation.override(person.language), timezone.override(person.zone):
        answer = replies.act(ticket, mail.text)
        post_answer(ticket, answer, mail.message_id)
    return Verdict.APPLIED if answer.changed else Verdict.ANSWERED
