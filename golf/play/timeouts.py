"""What happens when a timer rings."""

import logging
from datetime import timedelta

from django.utils import timezone

from golf.models import Game, Via
from golf.models.pace import MISSES_TO_RESIGN
from golf.notify import outbox
from golf.play import alarms, clock, outage
from golf.play.desk import Desk
from golf.play.sitting import sitting
from golf.rules.grid import Colour
from golf.rules.moves import Resign, SeatMove, Stop, StopReason, Timeout

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(seconds=30)


def wake(game_id: str, prompt: int) -> None:
    """Time the prompt out if it is still open and overdue. Early or repeated calls do nothing."""
    outage.keep_time()
    try:
        with sitting(game_id) as desk:
            if not (desk.state.prompt == prompt and _time_out(desk)):
                alarms.set_alarm(desk.game, desk.now)
                desk.game.save(update_fields=clock.FIELDS)
    except Exception:
        logger.exception("Game %s could not be timed out, and is put back", game_id)
        running = Game.objects.filter(id=game_id, arm_at__isnull=False)
        running.update(arm_at=timezone.now() + RETRY_AFTER)


def _time_out(desk: Desk) -> bool:
    game = desk.game
    if game.deadline is None or desk.now < game.deadline:
        return False
    _wait_for_mail(desk)
    if desk.now < game.deadline:
        return False
    state = desk.state
    idle = None if state.window_open or state.acted else state.turn
    desk.apply(Timeout(), Via.CLOCK)
    if idle and not desk.state.over and desk.state.missed[idle] >= MISSES_TO_RESIGN:
        _give_up_on(desk, idle)
    return True


def _wait_for_mail(desk: Desk) -> None:
    """Give back the time that a prompt's notice lost in the outbox, up to a cap."""
    game = desk.game
    cap = min(max(3 * game.turn_length, timedelta(minutes=5)), timedelta(hours=24))
    owed = min(outbox.time_lost(game, desk.now), cap) - game.held
    if owed > timedelta():
        game.held += owed
        clock.extend(game, owed)


def _give_up_on(desk: Desk, idle: Colour) -> None:
    if all(colour in desk.state.missed for colour in desk.state.hands):
        desk.apply(Stop(StopReason.ABANDONED), Via.CLOCK)
    else:
        desk.apply(SeatMove(idle, Resign()), Via.CLOCK)
