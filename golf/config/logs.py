"""Logging that keeps keys and tokens out."""

import logging
import re

_SECRETS = re.compile(
    r"""
    ( (?:/|%2F) (?: play | replay | join | sign-in | new-address | no-invitations | unsubscribe )
      (?:/|%2F)+                   # a secret link, also when quoted inside another address
    | \b Bearer \s+
    )
    (?! \w+\.py\b | \w+/\w+\.py\b )  # golf/play/ in a traceback's file names
    [^\s/'"?]+
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A key in a mistyped link has nothing before it to go by, only its own look.
_KEY_SHAPED = re.compile(r"(?<![\w-])(?=[\w-]*[A-Z])(?=[\w-]*[a-z])[\w-]{22,}", re.ASCII)
_REPLY_PROOF = re.compile(r"(?<=-)[a-z2-7]{20}(?=@)", re.IGNORECASE)
_CLASS_NAME = re.compile(r"_?(?:[A-Z]+[a-z]{2,})+")


def redact(text: str) -> str:
    text = _REPLY_PROOF.sub("[key]", _SECRETS.sub(r"\1[key]", text))
    return _KEY_SHAPED.sub(
        lambda word: word[0] if _CLASS_NAME.fullmatch(word[0]) else "[key]", text
    )


class RedactingFormatter(logging.Formatter):
    """Redacts the finished line, so that arguments and tracebacks are covered too."""

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


def _first_line_only(record: logging.LogRecord) -> bool:
    record.msg, record.args, record.exc_info = record.getMessage().partition("\n")[0], (), None
    return True


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {
            "class": "golf.config.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # Django's own handlers would print or mail records that have not been redacted.
        "django": {"handlers": [], "level": "WARNING"},
        "django.server": {"handlers": [], "propagate": True},
        # While Redis is down, beat would print five tracebacks a second.
        "celery.beat": {"filters": [_first_line_only]},
        "golf": {"level": "INFO"},
        # It warns whenever a request has to wait for a thread.
        "waitress.queue": {"level": "ERROR"},
    },
}
