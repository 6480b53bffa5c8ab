"""Starting a game."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from accounts.models import Person
from golf.models import Game, Pace, Seat
from golf.models.pace import DEFAULT_PACE
from golf.play.desk import Desk, shuffled
from golf.play.sitting import settle
from golf.rules import events as ev
from golf.rules.asking import Ask
from golf.rules.grid import COLOURS
from golf.rules.house import HouseRules
from golf.rules.setup import Setup, standard_setup


def dealt(players: int, rules: HouseRules) -> Setup:
    return standard_setup(players, rules, shuffled(rules.deck()))


@transaction.atomic
def start_game(
    people: Sequence[Person],
    pace: Pace = DEFAULT_PACE,
    setup: Setup | None = None,
    ask: Ask | None = None,
) -> Game:
    """Start a game at once, with the seats in the order given."""
    setup = setup or dealt(len(people), HouseRules())
    seats = [Seat(person=person, ask=(ask or pace.default_ask).value) for person in people]
    return launch(Game(window_length=pace.window, turn_length=pace.turn), seats, setup)


def launch(game: Game, seats: list[Seat], setup: Setup) -> Game:
    seat_game(game, seats)
    settle(Desk(game, seats, [ev.GameStarted(setup)], timezone.now()))
    return game


def seat_game(game: Game, seats: list[Seat]) -> None:
    """Store a new game with its seats, which take their colours in the order given."""
    game.save(force_insert=True)
    for colour, seat in zip(COLOURS, seats, strict=False):
        seat.game, seat.colour = game, colour.value
    Seat.objects.bulk_create(seats)
