"""One person's games, in the order in which they matter."""

import hashlib
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from accounts.models import Person
from golf.models import Game, Invitation, Seat

Answer = Invitation.Answer

_PLAYING = Q(game__status=Game.Status.RUNNING, resigned=False)


class Record(NamedTuple):
    won: int
    lost: int  # a game that they left counts, even while the others play on
    undecided: int


def needing(person: Person) -> QuerySet[Seat]:
    """The seats that a game waits for, soonest deadline first."""
    return _seats(person).filter(_PLAYING, asked=True).order_by("game__deadline", "id")


def waiting(person: Person) -> QuerySet[Seat]:
    return _seats(person).filter(_PLAYING, asked=False).order_by("game__deadline", "id")


def finished(person: Person) -> QuerySet[Seat]:
    """The games that are over for this person, latest first."""
    return _seats(person).exclude(_PLAYING).order_by("-game__prompted_at", "-id")


def invitations(person: Person) -> QuerySet[Invitation]:
    """Those to answer, then those accepted. `accepted` counts the players who are in."""
    return (
        person.invitations.filter(
            answer__in=[Answer.PENDING, Answer.ACCEPTED], proposal__expires_at__gt=timezone.now()
        )
        .annotate(
            accepted=Count(
                "proposal__invitations", filter=Q(proposal__invitations__answer=Answer.ACCEPTED)
            )
        )
        .select_related("proposal__creator")
        .order_by("-answer", "proposal__expires_at", "id")
    )


def record(person: Person) -> Record:
    counts = finished(person).aggregate(
        played=Count("id"),
        won=Count("id", filter=Q(game__winner=F("colour"))),
        undecided=Count("id", filter=Q(game__winner="", resigned=False)),
    )
    won, undecided = counts["won"], counts["undecided"]
    return Record(won, counts["played"] - won - undecided, undecided)


def version(person: Person) -> str:
    """Changes when any of the lists does, and replays nothing. Others' passes leave it alone."""
    running = person.seats.filter(game__status=Game.Status.RUNNING).order_by("id")
    facts = (
        list(running.values_list("key", "asked", "game__step", "game__prompt", "game__deadline")),
        person.seats.count(),
        list(invitations(person).values_list()),
    )
    return hashlib.blake2s(repr(facts).encode(), digest_size=8).hexdigest()


def _seats(person: Person) -> QuerySet[Seat]:
    return person.seats.select_related("game")
