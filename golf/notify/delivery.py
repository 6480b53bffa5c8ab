"""Emptying the outbox, with retries and back-off."""

import logging
import time
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from golf.models import Notice
from golf.notify import mail
from golf.notify.failures import PermanentError

logger = logging.getLogger(__name__)

CLAIM = timedelta(seconds=90)  # longer than a send can take, after which its worker must be dead
FIRST_RETRY = timedelta(seconds=2)
LONGEST_RETRY = timedelta(minutes=15)
GIVE_UP_AFTER = timedelta(days=3)  # for a notice that no open prompt keeps alive
ROUND_SECONDS = 10


def due() -> QuerySet[Notice]:
    return Notice.objects.filter(due_at__lte=timezone.now())


def deliver_due() -> None:
    """Deliver until nothing is due, or for one round so that a worker can stop promptly."""
    stop_at = time.monotonic() + ROUND_SECONDS
    while ids := list(due().order_by("due_at", "id").values_list("id", flat=True)[:20]):
        for notice_id in ids:
            if time.monotonic() > stop_at:
                return
            deliver(notice_id)


def retry_now() -> None:
    """Drop claims and back-offs. Safe only when no other worker can be sending."""
    now = timezone.now()
    Notice.objects.filter(due_at__gt=now, attempts__gt=0).update(due_at=now)


def deliver(notice_id: int) -> None:
    # Of several workers, only the one whose UPDATE finds the row still due goes on.
    claim = due().filter(id=notice_id)
    if not claim.update(due_at=timezone.now() + CLAIM, attempts=F("attempts") + 1):
        return
    notice = Notice.objects.select_related("person", "seat__game").filter(id=notice_id).first()
    if notice is None:
        return
    try:
        sent = mail.send(notice)
    except Exception as error:
        _failed(notice, error)
    else:
        _settle(notice, Notice.Outcome.SENT if sent else Notice.Outcome.STALE)


def _failed(notice: Notice, error: Exception) -> None:
    # Only the kind of error is kept: a provider's message can quote the mail, link and all.
    notice.error = str(error) if isinstance(error, PermanentError) else type(error).__name__
    logger.warning("Try %d of %s failed: %s", notice.attempts, notice, notice.error)
    now = timezone.now()
    too_old = notice.prompt is None and now - notice.planned_at > GIVE_UP_AFTER
    if isinstance(error, PermanentError) or too_old:
        _settle(notice, Notice.Outcome.FAILED)
    else:
        wait = min(FIRST_RETRY * 2 ** min(notice.attempts - 1, 16), LONGEST_RETRY)
        Notice.objects.filter(id=notice.pk).update(due_at=now + wait, error=notice.error)


def _settle(notice: Notice, outcome: Notice.Outcome) -> None:
    Notice.objects.filter(id=notice.pk).update(
        outcome=outcome, due_at=None, settled_at=timezone.now(), error=notice.error, data={}
    )
