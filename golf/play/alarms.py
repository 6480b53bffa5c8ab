"""Celery timers for deadlines. The database is the truth; a timer only says "look now".

Workers hold a timer in memory, and Redis redelivers one that waits too long, so a timer is set
only shortly before it is due. `Game.arm_at` says when the sweep should set it, or set it again.
"""

from datetime import datetime, timedelta

from django.utils import timezone

from golf.broker import nudge
from golf.models import Game

LEAD = timedelta(seconds=3)
PATIENCE = timedelta(seconds=3)  # a timer this late is taken to be lost
BATCH = 500


def set_alarm(game: Game, now: datetime) -> None:
    """Plan the game's next timer. The caller saves `arm_at`."""
    game.arm_at = game.deadline and game.deadline - LEAD
    if game.arm_at and game.arm_at <= now:
        nudge("golf.wake", game.id, game.prompt, eta=game.deadline)


def arm_due() -> None:
    now = timezone.now()
    due = Game.objects.filter(arm_at__lte=now).order_by("arm_at")
    rows = list(due.values_list("id", "prompt", "deadline")[:BATCH])
    if not rows:
        return
    # A move made meanwhile has set `arm_at` anew, which the filter leaves alone unless it is due.
    due.filter(id__in=[row[0] for row in rows]).update(arm_at=now + LEAD + PATIENCE)
    for game_id, prompt, deadline in rows:
        nudge("golf.wake", game_id, prompt, eta=deadline)
