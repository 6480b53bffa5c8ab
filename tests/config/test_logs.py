import io
import logging

import pytest

from golf.config.logs import RedactingFormatter, redact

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

    logging.getLogger(name).error("At %s", f"/play/{KEY}/", exc_info=ValueError(f"Bearer {KEY}"))

    assert handler.stream.getvalue().endswith("At /play/[key]/\nValueError: Bearer [key]\n")
    assert logging.getLogger("django").handlers == []
