"""The hours that count on a player's clock: not their quiet hours, and not their vacation."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from itertools import count
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

NEVER = datetime.max.replace(tzinfo=UTC)


class Hours(NamedTuple):
    zone: str = "UTC"
    quiet_from: time = time()
    quiet_until: time = time()  # the same as `quiet_from` for no quiet hours
    away_until: datetime | None = None

    def after(self, start: datetime, length: timedelta) -> datetime:
        """When `length` of counted time will have passed since `start`."""
        for begin, end in self._counted(start):
            if length <= end - begin:
                return begin + length
            length -= end - begin
        raise AssertionError("counted time never runs out")

    def between(self, start: datetime, stop: datetime) -> timedelta:
        """How much counted time lies between two moments."""
        total = timedelta()
        for begin, end in self._counted(start):
            if begin >= stop:
                break
            total += min(end, stop) - begin
        return total

    def as_json(self) -> list[Any]:
        away = self.away_until and self.away_until.isoformat()
        return [self.zone, self.quiet_from.isoformat(), self.quiet_until.isoformat(), away]

    @classmethod
    def from_json(cls, data: list[Any]) -> "Hours":
        if not data:
            return cls()
        zone, start, end, away = data
        quiet = time.fromisoformat(start), time.fromisoformat(end)
        return cls(zone, *quiet, away and datetime.fromisoformat(away))

    def _counted(self, start: datetime) -> Iterator[tuple[datetime, datetime]]:
        at = max(start, self.away_until or start).astimezone(UTC)
        if self.quiet_from == self.quiet_until:
            yield at, NEVER
            return
        zone = ZoneInfo(self.zone)
        first = at.astimezone(zone).date() - timedelta(days=1)
        overnight = timedelta(days=self.quiet_until < self.quiet_from)
        for day in (first + timedelta(days=n) for n in count()):
            # In UTC, because arithmetic on local times goes by the wall clock.
            falls = datetime.combine(day, self.quiet_from, zone).astimezone(UTC)
            lifts = datetime.combine(day + overnight, self.quiet_until, zone).astimezone(UTC)
            if at < falls:
                yield at, falls
            at = max(at, falls, lifts)
