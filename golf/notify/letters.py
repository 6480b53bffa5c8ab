"""Mail that is about no running game: invitations, sign-in links and the like."""

from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import Person
from golf.models import Notice
from golf.notify import outbox


def post_letter(
    to: str,
    subject: str,
    paragraphs: Sequence[str],
    button: tuple[str, str] | None = None,
    small_print: Sequence[str] = (),
    person: Person | None = None,
) -> None:
    """Put a letter in the outbox, in the active language. `button` is a label and an address."""
    context = {
        "subject": subject,
        "paragraphs": paragraphs,
        "button": button,
        "small_print": small_print,
    }
    data = {
        "to": to,
        "subject": subject,
        "text": render_to_string("mail/letter.txt", context),
        "html": render_to_string("mail/letter.html", context),
    }
    letter = Notice(kind=Notice.Kind.LETTER, person=person, data=data, planned_at=timezone.now())
    outbox.post([letter])
