"""Text and JSON files as people save them: UTF-8 or UTF-16, with any line ending."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

from golf.rules.errors import SetupError
from golf.rules.scenario import read_setup
from golf.rules.setup import Setup

MAX_NESTING = 32
MAX_DIGITS = 100
MAX_SCENARIO_LENGTH = 1_000_000

_BOM = "\ufeff"
_UNDECODED = re.compile("[\ud800-\udfff]")
_NOT_TEXT = "not UTF-8 or UTF-16 text; save the file as UTF-8"
_TOO_DEEP = f"JSON is nested more than {MAX_NESTING} levels deep"


class FileError(ValueError):
    """A file that cannot be read. The message names the cause."""


def decode_text(data: bytes) -> str:
    """The text, with no byte order mark, and `\\n` for every line ending."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(f"line {line} is {_NOT_TEXT}") from None
    return text.lstrip(_BOM).replace("\r\n", "\n").replace("\r", "\n")


def parse_json(text: str) -> Any:
    """Strict JSON: a repeated key, which would silently lose a value, is an error too."""
    if not text.strip():
        raise FileError("there is no JSON: the text is empty")
    try:
        value = json.loads(
            text, object_pairs_hook=_object, parse_int=_integer, parse_constant=_constant
        )
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text.rstrip() else ""
        cause = error.msg.removesuffix(" at")
        raise FileError(f"bad JSON at {line}column {error.colno}: {cause}") from None
    except RecursionError:
        raise FileError(_TOO_DEEP) from None
    _check_nesting(value)
    return value


def json_lines(stream: io.BufferedReader, limit: int) -> Iterator[tuple[int, Any]]:
    """Each line's number and value as it arrives, skipping blank lines.

    An unreadable line, or one over `limit` characters, has a `FileError` for its value.
    """
    encoding = _encoding(stream.peek(2))
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    text = io.TextIOWrapper(stream, encoding, errors)
    number = 0
    while line := text.readline(limit + 1):
        number += 1
        if len(line) > limit and not line.endswith("\n"):
            yield number, FileError(f"longer than {limit:,} characters")
            while line and not line.endswith("\n"):
                line = text.readline(limit)
        # Files joined end to end have a byte order mark on later lines too.
        elif (line := line.lstrip(_BOM).rstrip()).strip():
            yield number, _line_value(line)


def read_scenario_file(path: str | Path) -> Setup:
    """How the game stands in a file's only scenario, before any of its moves."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_SCENARIO_LENGTH + 1)
        if len(data) > MAX_SCENARIO_LENGTH:
            raise FileError(f"larger than {MAX_SCENARIO_LENGTH:,} bytes")
        text = decode_text(data)
        if sum(line.startswith("{") for line in text.split("\n")) > 1:
            raise FileError("there are several scenarios; keep only one")
        return read_setup(parse_json(text))
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None
    except (FileError, SetupError) as error:
        raise FileError(f"{path}: {error}") from None


def _encoding(head: bytes) -> str:
    # With no byte order mark, UTF-16 shows as a zero byte beside the first ASCII character.
    if head.startswith(codecs.BOM_UTF16_LE) or head[1:2] == b"\0":
        return "utf-16-le"
    if head.startswith((codecs.BOM_UTF16_BE, b"\0")):
        return "utf-16-be"
    return "utf-8"


def _line_value(line: str) -> Any:
    if _UNDECODED.search(line):
        return FileError(_NOT_TEXT)
    try:
        return parse_json(line)
    except FileError as error:
        return error


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise FileError(f"the key {key[:40]!r} appears twice in one object")
        found[key] = value
    return found


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise FileError(f"a number has more than {MAX_DIGITS} digits")
    return int(digits)


def _constant(name: str) -> NoReturn:
    raise FileError(f"bad JSON: {name} is not a number")


def _check_nesting(value: Any) -> None:
    level = [value]
    for _ in range(MAX_NESTING + 1):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return
        level = [item for c in containers for item in (c.values() if isinstance(c, dict) else c)]
    raise FileError(_TOO_DEEP)
