"""What an operator can do to a game. Each raises `ValidationError` if it cannot be done."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from golf.models import Game, Notice, Seat, Via
from golf.notify import outbox
from golf.play import pauses
from golf.play.sitting import sitting
from golf.rules.moves import Stop, StopReason

LONGEST_PAUSE = timedelta(days=365)


def pause(game: Game) -> None:
    """Stop the clocks until an operator resumes them. It takes over a pause of the players'."""
    with sitting(game.id) as desk:
        if desk.game.deadline is None:
            raise ValidationError("This game has no clock to pause.")
        if not desk.game.on_hold:
            pauses.set_paused_until(desk, desk.now + LONGEST_PAUSE, by_operator=True)


def resume(game: Game) -> None:
    with sitting(game.id) as desk:
        if not desk.game.paused:
            raise ValidationError("This game is not paused.")
        pauses.set_paused_until(desk, None)


def end(game: Game) -> None:
    with sitting(game.id) as desk:
        if desk.state.over:
            raise ValidationError("This game is already over.")
        desk.apply(Stop(StopReason.OPERATOR), Via.SERVICE)


def notices_of(game: Game) -> QuerySet[Notice]:
    """The game's notices that an operator may know of, newest first."""
    notices = Notice.objects.filter(seat__game=game).select_related("seat").order_by("-id")
    return notices if game.finished else notices.exclude(kind__in=Notice.TELLING)


def resend(notice: Notice) -> None:
    """Try a waiting notice now, or post a settled one anew: a reader drops a repeated Message-ID.

    Like any notice, it is written at delivery, and dropped if it no longer has anything to say.
    """
    assert notice.seat is not None
    if notice.kind == Notice.Kind.ANSWER:
        raise ValidationError("The answer to a reply is not kept, so it cannot be sent again.")
    with sitting(notice.seat.game_id) as desk:
        waiting = Notice.objects.filter(pk=notice.pk, outcome="")
        # One that has been tried and shows no error yet is in a worker's hands.
        waiting.exclude(attempts__gt=0, error="").update(due_at=desk.now)
        if not waiting.exists():
            same = ("person_id", "seat_id", "kind", "channel", "prompt", "data")
            outbox.post([Notice(planned_at=desk.now, **{n: getattr(notice, n) for n in same})])


def prompt_again(seat: Seat) -> None:
    """Tell the seat again if the game waits for it. The caller does not learn whether it does."""
    with sitting(seat.game_id) as desk:
        own, state = desk.seats[seat.side], desk.state
        if own.asked:
            kind = Notice.Kind.RESPOND if state.window_open else Notice.Kind.TURN
            outbox.post(outbox.notices_to(own, kind, desk.now, state.prompt))
