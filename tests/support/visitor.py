"""Someone with a browser that runs no JavaScript, visiting a real server."""

import json
import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from tests.support.waiting import PATIENCE


@dataclass
class Page:
    status: int
    url: str
    text: str


class Visitor:
    def __init__(self):
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def get(self, url, headers=None):
        return self._open(Request(url, headers=headers or {}))

    def post(self, url, fields):
        origin = "{0.scheme}://{0.netloc}".format(urlsplit(url))
        return self._open(Request(url, urlencode(fields).encode(), {"Origin": origin}))

    def _open(self, request):
        try:
            response = self._opener.open(request, timeout=PATIENCE)
        except HTTPError as error:
            response = error
        with response:
            return Page(response.status, response.url, response.read().decode())


class Player(Visitor):
    """Knows nothing but a seat's link."""

    def __init__(self, link):
        super().__init__()
        self.link = link
        self.key = link.split("/")[-2]
        page = self.get(link)
        assert page.status == 200, page.text
        game = re.search(r'data-game="([^"]+)"', page.text)[1]
        self._api = urljoin(link, f"/api/v1/games/{game}/")

    def play(self, move):
        """Load the page, and submit the form that offers this move."""
        forms = _Forms()
        forms.feed(self.get(self.link).text)
        offering = [form for form in forms.found if move in form.moves]
        assert offering, f"{move!r} is not among {[form.moves for form in forms.found]}"
        form = offering[0]
        page = self.post(urljoin(self.link, form.action), {**form.hidden, "move": move})
        assert page.status == 200, page.text
        return page

    def view(self):
        page = self.get(self._api, {"Authorization": f"Bearer {self.key}"})
        assert page.status == 200, page.text
        return json.loads(page.text)


@dataclass
class _Form:
    action: str
    hidden: dict = field(default_factory=dict)
    moves: list = field(default_factory=list)


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        name, value = attributes.get("name"), attributes.get("value")
        if tag == "form":
            self.found.append(_Form(attributes.get("action", "")))
        elif name == "move" or tag == "option":
            self.found[-1].moves.append(value)
        elif attributes.get("type") == "hidden":
            self.found[-1].hidden[name] = value
