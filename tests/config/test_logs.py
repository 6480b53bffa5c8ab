import io
import json
import logging

import pytest

from golf.config.logs import JsonFormatter, RedactingFormatter, redact

KEY = "q3Vx-7_LmZp0aRt9KdYw2g"


@pytest.mark.parametrize(
    "line",
    [
        "Not Found: /play/{}/",
        "Forbidden (CSRF cookie not set.): /play/{}/move/",
        "Exception while serving /play//{}",
        "GET /sign-in/?next=%2Fplay%2F{}%2F",
        "{{'Authorization': 'bearer {}'}}",
    ],
)
@pytest.mark.parametrize("key", [KEY, KEY.lower(), KEY[:15]])
def test_a_key_is_removed_wherever_one_belongs(line, key):
    assert key not in redact(line.format(key))


def test_a_key_in_a_mistyped_link_is_removed():
    assert redact(f"Not Found: /paly/{KEY}/") == "Not Found: /paly/[key]/"


@pytest.mark.parametrize(
    "line",
    [
        'File "/srv/golf/play/submit.py", line 3, in a_function_with_a_long_name',
        "ConnectionRefusedError: [Errno 111]",
        "SMTPAuthenticationError: 535",
        "game 0b0e6f0c-5c5b-4b55-9a0e-0d3c2f1a7e11 could not be woken",
    ],
)
def test_what_an_operator_needs_is_kept(line):
    assert redact(line) == line


@pytest.mark.parametrize(
    "name", ["django.request", "django.security.csrf", "waitress", "celery.app.trace", "golf.play"]
)
def test_every_logger_redacts_arguments_and_tracebacks(monkeypatch, name):
    [handler] = [h for h in logging.root.handlers if isinstance(h.formatter, RedactingFormatter)]
    monkeypatch.setattr(handler, "stream", io.StringIO())
    monkeypatch.setattr(handler, "formatter", RedactingFormatter())

    logging.getLogger(name).error("At %s", f"/play/{KEY}/", exc_info=ValueError(f"Bearer {KEY}"))

    assert handler.stream.getvalue().endswith("At /play/[key]/\nValueError: Bearer [key]\n")
    assert logging.getLogger("django").handlers == []


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        (f"token golf_{'a-_1' * 10}xyz is unknown", "token [key] is unknown"),
        ("Not Found: /replay/abcdef/3/", "Not Found: /replay/[key]/3/"),
        ("Gone: /unsubscribe/12.0a1b/", "Gone: /unsubscribe/[key]/"),
        ("Key (email)=(ana.o+x@mail.example.com) exists", "Key (email)=([address]) exists"),
        ("/admin/games/?q=ana%40example.com", "/admin/games/?q=[address]"),
        ("Cannot reach redis://:p@ss@cache:6379/0", "Cannot reach redis://[key]@cache:6379/0"),
    ],
)
def test_tokens_links_addresses_and_passwords_are_removed(line, kept):
    assert redact(line) == kept


def test_a_record_is_one_redacted_line_of_json_or_text():
    error = ValueError(f"Bearer\n{KEY.lower()}")
    record = logging.LogRecord("golf.x", logging.ERROR, "", 0, 'A "%s"\nb', (KEY,), None)
    record.facts = {"game": "abc", "prompt": 3, "where": f"/play/{KEY}/"}
    assert RedactingFormatter().format(record).endswith("b game=abc prompt=3 where=/play/[key]/")

    record.exc_info = (ValueError, error, None)
    [line] = JsonFormatter().format(record).splitlines()
    assert json.loads(line) | {"time": 0, "process": 0} == {
        "time": 0,
        "level": "error",
        "logger": "golf.x",
        "process": 0,
        "message": 'A "[key]"\nb',
        "game": "abc",
        "prompt": 3,
        "where": "/play/[key]/",
        "exception": "ValueError: Bearer\n[key]",
    }
