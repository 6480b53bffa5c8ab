from django.core.management import call_command
from django.utils import timezone

from golf.models import Notice
from tests.support.games import start


def test_only_those_who_are_awaited_are_asked_again_and_reminded_once(clock, post):
    start().play("red: resign")
    running = start(players=3)
    post()
    blue = running.seat("blue")
    blue.notices.create(
        kind=Notice.Kind.ANSWER,
        prompt=running.game.prompt,
        planned_at=timezone.now(),
        outcome=Notice.Outcome.SENT,
    )

    call_command("ask_again")
    call_command("ask_again")

    [mail] = post()
    assert blue.key in mail.body
    assert blue.notices.filter(kind=Notice.Kind.REMINDER).count() == 1
