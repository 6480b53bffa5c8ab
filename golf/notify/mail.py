"""A notice as an email."""

from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.addresses import one_line
from golf import words
from golf.models import Notice
from golf.models.pace import MISSES_TO_RESIGN
from golf.picture import Scene, text_board
from golf.sight import Sight, look

NEWS_LIMIT = 40  # steps


def send(notice: Notice) -> bool:
    """Send the notice, unless there is no longer anything to say."""
    if notice.kind == Notice.Kind.LETTER:
        _message(notice, **notice.data).send()
        return True
    assert notice.seat is not None and notice.person is not None
    sight = look(notice.seat)
    if _is_stale(notice, sight):
        return False
    with translation.override(notice.person.language), timezone.override(notice.person.zone):
        message = _compose(notice, sight)
    message.send()
    return True


def _is_stale(notice: Notice, sight: Sight) -> bool:
    if notice.kind in (Notice.Kind.TURN, Notice.Kind.RESPOND):
        return notice.prompt != sight.view.prompt or not sight.view.asked
    return notice.kind not in (Notice.Kind.OVER, Notice.Kind.NEW_LINK) and sight.view.over


def _compose(notice: Notice, sight: Sight) -> EmailMultiAlternatives:
    view = sight.view
    assert sight.seat is not None and view.you is not None and notice.person is not None
    headline = words.need_words(view, sight.names)
    if notice.kind == Notice.Kind.STARTED:
        headline = f"{_('The game has started.')} {headline}"
    elif notice.kind == Notice.Kind.REMOVED:
        headline = _("You missed three turns, so you are out of the game.")
    elif notice.kind == Notice.Kind.NEW_LINK:
        headline = _("Here is your new link. The old one no longer works.")
    elif notice.kind == Notice.Kind.OVER:
        headline = f"{_('The game is over.')} {headline}"
    context = {
        "headline": headline,
        "link": sight.seat.link,
        "colour": words.colour_name(view.you),
        "deadline": sight.deadline if view.asked else None,
        "last_chance": view.playing and view.missed.get(view.you) == MISSES_TO_RESIGN - 1,
        "news": [" ".join(told.lines) for told in sight.news()[-NEWS_LIMIT:]],
        "hand": words.cards_words(view.hand) if view.playing else "",
        "board": text_board(Scene(view.course, view.board)),
    }
    return _message(
        notice,
        to=notice.person.email,
        subject=f"{sight.game.name}: {headline}",
        text=render_to_string("mail/game.txt", context),
        html=render_to_string("mail/game.html", context),
    )


def _message(notice: Notice, to: str, subject: str, text: str, html: str) -> EmailMultiAlternatives:
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    headers = {"Message-ID": f"<{notice.token.hex}@{domain}>", "Auto-Submitted": "auto-generated"}
    message = EmailMultiAlternatives(one_line(subject), text, to=[to], headers=headers)
    message.attach_alternative(html, "text/html")
    return message
