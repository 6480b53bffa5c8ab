"""Answering a reply: only at its seat's own address, and seldom enough that no loop can run."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts import limits
from golf.models import Game, Invitation, Notice
from golf.notify import invitations, outbox
from golf.notify.reply_address import Ticket

LIMITS = ((10, timedelta(hours=1)), (30, timedelta(days=1)))  # for each seat


class Answer(NamedTuple):
    lead: tuple[str, ...] = ()
    headline: str = ""
    changed: bool = False  # the reply did something
    moved: bool = False  # it added to the log, which no loop can do for ever
    list_legal: bool = False
    confirming: str = ""


def post_answer(ticket: Ticket, answer: Answer, answering: str) -> None:
    place = ticket.place
    if not (answer.moved or _within_limits(place.key)):
        return
    if isinstance(place, Invitation):
        if answer.lead:
            invitations.answer(place, answer.lead)
        return
    data = {
        "lead": answer.lead,
        "headline": answer.headline,
        "list_legal": answer.list_legal,
        "short": not answer.list_legal,
        "confirming": answer.confirming,
        "answering": answering,
    }
    notice = Notice(
        person_id=place.person_id,
        seat=place,
        kind=Notice.Kind.ANSWER,
        prompt=Game.objects.values_list("prompt", flat=True).get(id=place.game_id),
        data=data,
        planned_at=timezone.now(),
    )
    if answer.confirming:
        notice.prompt = ticket.prompt
    outbox.post([notice])


def _within_limits(key: str) -> bool:
    try:
        for limit, period in LIMITS:
            limits.spend(f"answers-{limit}", key, limit, period)
    except limits.LimitError:
        return False
    return True
