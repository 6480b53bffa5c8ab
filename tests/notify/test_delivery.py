from datetime import timedelta

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.utils import timezone

from golf import tasks
from golf.models import Notice
from golf.notify import delivery
from golf.play.verify import verify
from tests.support.games import start, together

HANDS = {"blue": ["club3", "club1"], "red": ["no", "finger"]}


@pytest.fixture
def provider(monkeypatch):
    """The mail provider, which refuses the addresses in `down` and notes every Message-ID."""
    real = EmailBackend.send_messages

    def send(backend, messages):
        send.ids += [message.extra_headers["Message-ID"] for message in messages]
        if messages[0].to[0] in send.down:
            raise ConnectionRefusedError
        return real(backend, messages)

    send.down, send.ids = set(), []
    monkeypatch.setattr(EmailBackend, "send_messages", send)
    return send


def test_a_notice_whose_prompt_has_passed_is_not_sent(clock, post):
    match = start(2, hands=HANDS)
    post()
    match.play("blue: club 3 up", "red: pass", "blue: end")
    assert [mail.to for mail in post()] == [["red@example.com"]]
    assert Notice.objects.get(kind="respond").outcome == "stale"


@pytest.mark.parametrize(("waited", "mails"), [(9, 2), (11, 0)])
def test_a_call_for_delivery_that_expired_inside_a_worker_does_no_work(
    clock, mailoutbox, waited, mails
):
    start(2)
    expires = timezone.now() + timedelta(seconds=10)
    clock.advance(seconds=waited)
    tasks.deliver.push_request(expires=expires.isoformat())
    try:
        tasks.deliver.run()
    finally:
        tasks.deliver.pop_request()
    assert (len(mailoutbox), delivery.due().count()) == (mails, 2 - mails)


def test_a_failure_is_retried_with_back_off_and_holds_nobody_else_up(clock, post, provider):
    provider.down.add("blue@example.com")
    start(2)
    assert [mail.to for mail in post()] == [["red@example.com"]]
    waits = []
    for _ in range(3):
        waits.append(Notice.objects.get(outcome="").due_at - timezone.now())
        clock.advance(waits[-1])
        assert post() == []
    assert [wait.total_seconds() for wait in waits] == [2, 4, 8]
    provider.down.clear()
    clock.advance(minutes=1)
    assert len(post()) == 1
    assert len(set(provider.ids)) == 2


def test_a_notice_claimed_by_a_worker_that_died_goes_out_later(clock, post):
    start(2)
    Notice.objects.update(due_at=timezone.now() + delivery.CLAIM, attempts=1)
    assert post() == []
    clock.advance(delivery.CLAIM)
    assert len(post()) == 2


def test_workers_at_once_send_each_notice_once(committed, mailoutbox):
    start(6)
    assert together(*[delivery.deliver_due] * 3) == [None] * 3
    assert len(mailoutbox) == 6


def test_a_deadline_waits_for_as_long_as_its_notice_did(clock, post, provider):
    match = start(2, hands=HANDS)
    post()
    provider.down.add("red@example.com")
    match.play("blue: club 3 up")
    post()
    clock.advance(hours=5)
    provider.down.clear()
    post()
    clock.expire(match)
    assert match.game.deadline - timezone.now() == timedelta(hours=5)
    assert verify(match.id) == []
    clock.expire(match)
    assert "timed_out" in match.kinds()


def test_a_deadline_waits_no_longer_than_the_cap(clock, provider):
    provider.down.add("red@example.com")
    match = start(2, hands=HANDS)
    match.play("blue: club 3 up")
    opened = timezone.now()
    for _ in range(3):
        clock.expire(match)
    assert "timed_out" in match.kinds()
    assert timezone.now() - opened == timedelta(hours=12 + 24)


def test_notices_are_forgotten_ninety_days_after_their_outcome(clock, post):
    start(2, "live")
    post()
    start(3, "live")
    clock.advance(days=91)
    tasks.tidy()
    assert Notice.objects.count() == 3
