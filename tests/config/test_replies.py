import pytest
from django.core.exceptions import ImproperlyConfigured

from golf.config import logs, replies
from golf.notify.reply_address import reply_address

SENDER = "Chaotic Golf <Golf@example.com>"
SMTP = {"EMAIL_URL": "smtp://localhost"}
POSTMARK = {"GOLF_MAIL_PROVIDER": "postmark"}


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, "golf@example.com"),
        ({"GOLF_REPLY_ADDRESS": "Off"}, ""),
        (SMTP, ""),
        (POSTMARK, ""),
        ({**SMTP, "GOLF_REPLY_ADDRESS": " Play@example.com "}, "play@example.com"),
        ({**SMTP, "IMAP_URL": "imap://a:b@localhost"}, "golf@example.com"),
        ({**POSTMARK, "ANYMAIL_WEBHOOK_SECRET": "a:b"}, "golf@example.com"),
    ],
)
def test_replies_are_on_when_something_reads_them(monkeypatch, variables, expected):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert replies.reply_address(SENDER) == expected


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GOLF_REPLY_ADDRESS", "Golf <golf@example.com>"),
        ("GOLF_REPLY_ADDRESS", "me+golf@example.com"),
        ("GOLF_REPLY_ADDRESS", "g" * 23 + "@example.com"),
        ("IMAP_URL", "imap://golf:hunter2@mail.example.com"),
        ("IMAP_URL", "imaps://mail.example.com"),
        ("ANYMAIL_WEBHOOK_SECRET", "hunter2"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_not_repeated(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        replies.reply_address(SENDER)
    assert "hunter2" not in str(refusal.value)


def test_the_mailbox_url_is_decoded_and_its_password_is_not_shown(monkeypatch):
    monkeypatch.setenv("IMAP_URL", "imaps://golf%40example.com:hunter2%2F@example.com/My%20Golf")
    account = replies.Imap("imaps", "example.com", 993, "golf@example.com", "hunter2/", "My Golf")
    assert replies.imap() == account
    assert "hunter2" not in repr(account)


def test_the_longest_reply_address_fits_and_stays_out_of_logs(settings):
    settings.GOLF_REPLY_ADDRESS = "g" * replies.MAX_NAME_LENGTH + "@example.com"
    address = reply_address("a" * 12, "key", 999_999, "n")
    assert address.index("@") == 64
    assert logs.redact(address).endswith("-[key]@example.com")
