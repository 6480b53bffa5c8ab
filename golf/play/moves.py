"""A player's own moves, which may cross with other players' and with the clock."""

from django.utils.translation import gettext as _

from golf import words
from golf.models import Seat, Via
from golf.play.desk import Desk
from golf.play.sitting import sitting
from golf.rules.asking import Ask
from golf.rules.decide import command_of
from golf.rules.errors import Refusal, Why
from golf.rules.moves import Pass, Resign, SeatMove
from golf.rules.notation import read_move
from golf.rules.state import evolve, replay
from golf.sight import Sight, prompt_id


class MoveError(Exception):
    """A move that changed nothing. `sight` is the game as it stands."""

    def __init__(self, code: str, message: str, sight: Sight) -> None:
        super().__init__(code)
        self.code = code
        self.message = message
        self.sight = sight


class StalePromptError(MoveError):
    """The game had moved on from what the player was looking at."""


def submit(seat: Seat, move: str, prompt: str, via: Via = Via.PAGE) -> Sight:
    """Make a move, given in notation, in answer to the prompt with this id."""
    with sitting(seat.game_id) as desk:
        desk.present = seat.side
        try:
            _make(desk, SeatMove(seat.side, read_move(move)), prompt, via)
        except Refusal as refusal:
            message = words.refusal_words(refusal.why)
            raise MoveError(refusal.why.value, message, desk.sight(seat.side)) from None
    return desk.sight(seat.side)


def set_ask(seat: Seat, ask: Ask) -> None:
    """Choose when to be asked. It applies at once, to a window that is open too."""
    with sitting(seat.game_id) as desk:
        seat.ask = desk.seats[seat.side].ask = ask.value
        seat.save(update_fields=["ask"])


def _make(desk: Desk, command: SeatMove, prompt: str, via: Via) -> None:
    if isinstance(command.move, Resign):
        if command.seat in desk.state.hands:
            desk.apply(command, via)
    elif prompt != prompt_id(desk.game.id, desk.state.prompt):
        if not _already_made(desk, command, prompt):
            raise _stale(desk, command)
    elif not (isinstance(command.move, Pass) and _already_passed(desk, command, prompt)):
        desk.apply(command, via)


def _stale(desk: Desk, command: SeatMove) -> StalePromptError:
    message = (
        words.refusal_words(Why.GAME_OVER)
        if desk.state.over
        else _("The game moved on before your move arrived, so it was not played. Look again.")
    )
    return StalePromptError("stale_prompt", message, desk.sight(command.seat))


def _already_passed(desk: Desk, command: SeatMove, prompt: str) -> bool:
    return command.seat not in desk.state.asked and _already_made(desk, command, prompt)


def _already_made(desk: Desk, command: SeatMove, prompt: str) -> bool:
    state = replay(desk.log[:1])
    for event in desk.log[1:]:
        if command_of(event) == command and prompt_id(desk.game.id, state.prompt) == prompt:
            return True
        state = evolve(state, event)
    return False
