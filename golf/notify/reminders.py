"""One reminder before a long deadline."""

from datetime import datetime, timedelta

from django.utils import timezone

from golf.models import Notice
from golf.notify import outbox

LONG = timedelta(hours=6)
LONGEST_LEAD = timedelta(hours=12)
SLACK = timedelta(minutes=10)


def follow(notice: Notice) -> None:
    """Plan the reminder for a prompt whose own notice has just been dealt with."""
    seat, now = notice.seat, timezone.now()
    assert seat is not None
    deadline = seat.game.deadline
    if deadline and deadline - now >= LONG:
        lead = min((deadline - now) / 4, LONGEST_LEAD)
        data = {"seconds_before": lead.total_seconds()}
        outbox.post(
            outbox.notices_to(seat, Notice.Kind.REMINDER, deadline - lead, notice.prompt, data)
        )


def postponed(reminder: Notice) -> datetime | None:
    """The reminder's new time, if its deadline has moved since it was planned."""
    assert reminder.seat is not None and reminder.seat.game.deadline is not None
    at = reminder.seat.game.deadline - timedelta(seconds=reminder.data["seconds_before"])
    return at if at > timezone.now() + SLACK else None
