"""Bounces and complaints, which stop mail to a person."""

import re
from collections.abc import Iterable

from golf.inbox.message import Report
from golf.models import Notice, Reach
from golf.notify.suppression import stop_mail

MAX_IDS = 20
_OUR_ID = re.compile(r"(?<![\w.-])([0-9a-f]{32})@")


def take_report(report: Report) -> None:
    """Anyone can mail a report, so it counts only against the reader of a mail that it quotes."""
    notice = notice_quoted(report.original_ids)
    if notice is None or notice.person is None:
        return
    # A letter may have gone to an address that its person was trying out, or has left.
    if notice.kind != Notice.Kind.LETTER or notice.person.email in report.addresses:
        stop_mail(notice.person, Reach.Stopped(report.kind))


def notice_quoted(texts: Iterable[str]) -> Notice | None:
    """The first notice whose Message-ID is in these texts."""
    tokens = [token for text in texts for token in _OUR_ID.findall(text.lower())][:MAX_IDS]
    found = {notice.token.hex: notice for notice in Notice.objects.filter(token__in=tokens)}
    return next((found[token] for token in tokens if token in found), None)
