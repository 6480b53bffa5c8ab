"""The moves that are made for a seat without its player."""

from golf.models import Via
from golf.play.desk import Desk
from golf.rules.asking import Ask, wants_asking
from golf.rules.moves import Pass, SeatMove
from golf.rules.view import view


def carry_out(desk: Desk) -> None:
    """Pass for each seat that the window waits for and that does not want to be asked."""
    for colour in desk.state.waiting or ():
        if not desk.state.over and not wants_asking(
            view(desk.state, colour), Ask(desk.seats[colour].ask)
        ):
            desk.apply(SeatMove(colour, Pass()), Via.ORDER)
