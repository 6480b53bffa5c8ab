"""Bounces and complaints, which stop mail to a person."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from accounts.models import Person
from golf.models import Notice, Reach

if TYPE_CHECKING:
    from golf.inbox.message import Report

MAX_IDS = 20
_OUR_ID = re.compile(r"<?([0-9a-f]{32})@")


def take_report(report: "Report") -> None:
    """Anyone can mail a report, so it counts only against the reader of a mail that it quotes."""
    from golf.notify.suppression import stop_mail

    complaint = "complain" in str(report.kind)
    if person := reader_of(report.original_ids):
        stop_mail(person, Reach.Stopped.COMPLAINED if complaint else Reach.Stopped.BOUNCED)


def reader_of(message_ids: Iterable[str]) -> Person | None:
    tokens = [match[1] for text in message_ids if (match := _OUR_ID.match(text.strip().lower()))]
    notice = Notice.objects.filter(token__in=tokens[:MAX_IDS], person__isnull=False).last()
    return notice.person if notice else None
