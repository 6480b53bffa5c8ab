"""The local mailbox: the .eml files, for someone who tries the service with no real mail.

It shows everyone's links, so it exists only while nobody else can reach the site.
"""

from dataclasses import dataclass
from email import policy
from email.message import EmailMessage
from email.parser import BytesParser
from pathlib import Path

from django.conf import settings
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

PAGE_SIZE = 40
# Mail is styled inline and brings its own images. It may do nothing else.
MAIL_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'; "
    "sandbox allow-top-navigation-by-user-activation allow-popups allow-popups-to-escape-sandbox"
)


@dataclass
class Letter:
    name: str
    message: EmailMessage

    def body(self, subtype: str) -> str:
        part = self.message.get_body((subtype,))
        return str(part.get_content()) if part else ""

    @property
    def text(self) -> str:
        return self.body("plain")


@require_safe
@never_cache
def mailbox(request: HttpRequest) -> HttpResponse:
    files = sorted(_directory(request).glob("*.eml"), reverse=True)
    page = Paginator(files, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "letters": [_read(path) for path in page]}
    return render(request, "mailbox/list.html", context)


@require_safe
@never_cache
def letter(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, "mailbox/letter.html", {"letter": find_letter(request, name)})


@require_safe
@never_cache
@xframe_options_sameorigin
def letter_html(request: HttpRequest, name: str) -> HttpResponse:
    html = (
        find_letter(request, name).body("html").replace("<head>", '<head><base target="_top">', 1)
    )
    return HttpResponse(html, headers={"Content-Security-Policy": MAIL_POLICY})


def find_letter(request: HttpRequest, name: str) -> Letter:
    path = _directory(request) / f"{name}.eml"
    if len(name) > 100 or not path.is_file():
        raise Http404
    return _read(path)


def _directory(request: HttpRequest) -> Path:
    if not settings.GOLF_LOCAL:
        raise Http404
    return Path(settings.GOLF_MAIL_DIR)


def _read(path: Path) -> Letter:
    message = BytesParser(EmailMessage, policy=policy.default).parsebytes(path.read_bytes())
    return Letter(path.stem, message)
