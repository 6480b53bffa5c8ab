"""A game as a seat or a spectator may see it: what each page, mail and response is made from."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from golf import words
from golf.models import Game, Seat, Via
from golf.models.event import IN_PERSON, read_log, read_logs
from golf.rules import events as ev
from golf.rules.board import Board
from golf.rules.decide import command_of
from golf.rules.grid import Colour
from golf.rules.movement import Leg
from golf.rules.moves import SeatMove
from golf.rules.state import State, replay
from golf.rules.steps import Step, steps
from golf.rules.view import view


def prompt_id(game_id: str, prompt: int) -> str:
    """A prompt's opaque id. It is no secret, only a name that a client cannot count on from."""
    return hashlib.blake2s(f"{game_id}:{prompt}".encode(), digest_size=6).hexdigest()


def names_of(seats: Iterable[Seat]) -> dict[Colour, str]:
    return {seat.side: seat.person.display_name for seat in seats if seat.person}


def public_names_of(seats: Iterable[Seat]) -> dict[Colour, str]:
    """For strangers: no name made from an address, nor an address that was pasted as a name."""
    names = {seat.side: seat.person.name for seat in seats if seat.person}
    return {colour: name for colour, name in names.items() if name and "@" not in name}


class Told(NamedTuple):
    """One step of the story, with nothing in it that its reader may not know."""

    number: int
    at: datetime
    via: Via | None  # None where it would give away another seat's pass or standing order
    seat: Colour | None  # who moved
    lines: list[str]
    before: Board
    board: Board
    legs: tuple[Leg, ...]


class Sight:
    def __init__(
        self, game: Game, seat: Seat | None, log: list[ev.Event], state: State | None = None
    ) -> None:
        self.game = game
        self.seat = seat
        self.view = view(state or replay(log), seat.side if seat else None)
        self.prompt = prompt_id(game.id, self.view.prompt)
        self.deadline = game.deadline
        self._log = log

    @cached_property
    def names(self) -> dict[Colour, str]:
        seats = self.game.seats.select_related("person")
        return names_of(seats) if self.seat else public_names_of(seats)

    def story(self, since: int = 0) -> list[Told]:
        """The steps from number `since` on, oldest first."""
        return [self._told(step) for step in self._steps[max(since, 0) :]]

    def last_move(self) -> Told:
        """The latest step that a player made, or else the deal."""
        moves = (s for s in reversed(self._steps) if isinstance(command_of(s.events[0]), SeatMove))
        return self._told(next(moves, self._steps[0]))

    def news(self) -> list[Told]:
        """The steps since this seat last acted in person, its own last card included."""
        for offset in range(len(self._log) - 1, 0, -1):
            command = command_of(self._log[offset])
            mine = isinstance(command, SeatMove) and command.seat == self.view.you
            if mine and self._stamps[offset][1] in IN_PERSON:
                return [self._told(step) for step in self._steps if step.offset >= offset]
        return self.story()

    @cached_property
    def _steps(self) -> list[Step]:
        return list(steps(self._log))

    @cached_property
    def _stamps(self) -> list[tuple[datetime, str]]:
        return list(self.game.events.order_by("number").values_list("at", "via")[: len(self._log)])

    def _told(self, step: Step) -> Told:
        at, via = self._stamps[step.offset]
        first, you = step.events[0], self.view.you
        command = command_of(first)
        mover = command.seat if isinstance(command, SeatMove) else None
        known = self.view.over or via in (Via.CLOCK, Via.SERVICE) or (mover and mover == you)
        shown = frozenset([you] if you else [])
        return Told(
            number=step.number,
            at=at,
            via=Via(via) if known else None,
            seat=mover,
            lines=words.tell(step, self.names, shown, by_clock=via == Via.CLOCK),
            before=step.before.board,
            board=step.after.board,
            legs=first.legs if isinstance(first, ev.CardPlayed) else (),
        )


def look(seat: Seat) -> Sight:
    return Sight(seat.game, seat, read_log(seat.game))


def look_at_all(seats: Sequence[Seat]) -> list[Sight]:
    """Each seat's sight, names and story included, in two queries. Select `game` with the seats."""
    logs = read_logs(seat.game for seat in seats)
    tables: dict[str, list[Seat]] = {game_id: [] for game_id in logs}
    for fellow in Seat.objects.filter(game__in=list(logs)).select_related("person"):
        tables[fellow.game_id].append(fellow)
    sights = []
    for seat in seats:
        log = logs[seat.game_id]
        sight = Sight(seat.game, seat, log.events)
        sight.names, sight._stamps = names_of(tables[seat.game_id]), log.stamps
        sights.append(sight)
    return sights
