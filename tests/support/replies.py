"""Replying to our mail as a mail program would."""

from email.message import EmailMessage
from email.utils import make_msgid

from golf.inbox.handler import receive


def raw_reply(to, text, quoting="", **headers):
    message = EmailMessage()
    for name, value in {
        "From": "someone@example.com",
        "To": to,
        "Subject": "Re: golf",
        "Message-ID": make_msgid(domain="example.com"),
        **{name.replace("_", "-"): value for name, value in headers.items()},
    }.items():
        message[name] = value
    quote = "".join(f"> {line}\n" for line in quoting.splitlines())
    attribution = "On Mon, 1 Mar 2027 at 12:00, Chaotic Golf <golf@example.com> wrote:\n"
    message.set_content(f"{text}\n\n{attribution}{quote}" if quote else text)
    return message.as_bytes()


def reply(mail, text, **headers):
    """Reply to a mail from Django's test outbox. Gives the handler's verdict."""
    return receive(raw_reply(mail.reply_to[0], text, mail.body, **headers))


def to(colour, mails):
    """The last of these mails that went to a seat of `tests.support.games.start`."""
    return [mail for mail in mails if mail.to == [f"{colour}@example.com"]][-1]
