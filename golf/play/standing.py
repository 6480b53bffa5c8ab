"""Giving standing orders. Nothing else changes them."""

from typing import TypedDict, Unpack

from accounts.models import Person
from golf.models import Habits, Seat
from golf.play.sitting import sitting
from golf.rules.asking import Ask


class Given(TypedDict, total=False):
    ask: str
    guard: str
    insist: bool
    auto_pass: bool


def set_orders(seat: Seat, **orders: Unpack[Given]) -> None:
    """Change the orders named, for one game. They apply at once, to an open window too."""
    with sitting(seat.game_id) as desk:
        for name, value in orders.items():
            for row in (seat, desk.seats[seat.side]):
                setattr(row, name, value)


def set_ask(seat: Seat, ask: Ask) -> None:
    set_orders(seat, ask=ask.value)


def set_usual_orders(person: Person, **orders: Unpack[Given]) -> None:
    """The orders that this person's future games start with."""
    person.habits = Habits.objects.update_or_create(person=person, defaults=dict(orders))[0]


def take_back(seat: Seat) -> None:
    """Return to a seat that a bot has been keeping."""
    with sitting(seat.game_id) as desk:
        if seat.person_id:
            desk.seats[seat.side].bot = seat.bot = ""


def cancel_plan(seat: Seat) -> None:
    """Forget the rest of a planned turn, its automatic end included."""
    with sitting(seat.game_id) as desk:
        own = desk.seats[seat.side]
        own.plan, own.ends_turn = "", False
