"""Nobody loses a turn because the service was down."""

import logging
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import DateTimeField, DurationField, ExpressionWrapper, F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from golf.models import Game, Heartbeat

logger = logging.getLogger(__name__)

LONGEST_GAP = timedelta(seconds=4)  # the sweep beats every second
_NEVER = datetime(2000, 1, 1, tzinfo=UTC)


def keep_time() -> None:
    """Before a timeout: make up for a gap in the heartbeat, if there is one."""
    recent = Heartbeat.objects.filter(name=Heartbeat.SWEEP, at__gte=timezone.now() - LONGEST_GAP)
    if not recent.exists():
        beat()


def beat() -> None:
    """Record that the clocks are being watched. The lock makes a gap count exactly once."""
    with transaction.atomic():
        last, _ = Heartbeat.objects.select_for_update().get_or_create(
            name=Heartbeat.SWEEP, defaults={"at": _NEVER}
        )
        now = timezone.now()
        if now - last.at > LONGEST_GAP:
            _give_back(last.at, now)
            now = timezone.now()  # or a long update would itself look like a gap
        Heartbeat.objects.filter(name=last.name).update(at=max(now, last.at))


def _give_back(since: datetime, now: datetime) -> None:
    # A prompt that opened during the gap lost only the part of it that came after.
    start = Greatest(F("prompted_at"), Value(since, DateTimeField()))
    lost = ExpressionWrapper(Value(now, DateTimeField()) - start, DurationField())
    count = Game.objects.filter(deadline__isnull=False, prompted_at__lt=now).update(
        deadline=F("deadline") + lost, extension=F("extension") + lost
    )
    if count:
        logger.warning("The clocks were not watched for a while: %d deadlines moved", count)
