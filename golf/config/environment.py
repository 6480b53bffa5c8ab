"""Reading environment variables. Errors name the variable, never its value: it may be a secret."""

import os
import re
from collections.abc import Collection
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured


def text(name: str) -> str:
    """The variable without surrounding space. Empty means not set."""
    return os.environ.get(name, "").strip()


def count(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not re.fullmatch(r"[1-9][0-9]{0,2}", value):
        raise malformed(name, "4 (a number from 1 to 999)")
    return int(value)


def url(name: str, schemes: Collection[str], example: str) -> SplitResult | None:
    """The variable as a URL with one of these schemes, or None if it is not set."""
    if not (value := text(name)):
        return None
    try:
        parts = urlsplit(value)
        valid = parts.scheme in schemes and "://" in value and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise malformed(name, example)
    return parts


def malformed(name: str, example: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} is not valid. It should look like {example}")
