"""What the sender of a plain-text reply newly wrote."""

import re
import unicodedata

_LONGEST_ATTRIBUTION = 4
_WRAPPED_LENGTH = 60
_SCANNED = 400

_INVISIBLE = re.compile("[\0\u00ad\u034f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff\ufffc]")
# Every mail of ours begins with its masthead, so nothing after an unquoted copy of it is new.
# A client may turn the flag into "?", "[⛳]", mojibake or an image.
_MARK = re.compile(r"(?:⛳\W{0,4}|^\W{0,8}|^â\S{1,8} ?|^\[[^\]]{0,40}\] ?)Chaotic Golf")
_DATED = re.compile(r"\b20\d\d\b|\d:\d\d|\d[/.-]\d\d?[/.-]\d")
_OPENING = re.compile(r"(?:-+ ?)?(?:on|el|en|le|am|il|em|op)\b", re.IGNORECASE)
_WROTE = re.compile(r"\b(?:wrote|writes|escribi\S{1,2}|escrito) ?(?::|-+)$", re.IGNORECASE)
_END_OF_NEW_TEXT = re.compile(
    r"""--$ | _{8,}$
      | -{2,}\s?(?:original|forwarded|mensaje\s(?:original|reenviado)|reply\smessage)
      | (?:begin\sforwarded\smessage|inicio\sdel\smensaje\sreenviado):""",
    re.IGNORECASE | re.VERBOSE,
)
_FROM = re.compile(r"\*?(?:from|de|von|da|van) ?:", re.IGNORECASE)
_HEADER = re.compile(
    r"\*?(?:sent|date|to|subject|enviado(?: el)?|fecha|para|asunto|gesendet|envoyé) ?:",
    re.IGNORECASE,
)
_FOOTER = re.compile(
    r"""(?:sent\s(?:from|with|via)|enviado\s(?:desde|con|de))\s(?:my\s|mi\s)?
        (?:iphone|ipad|android|samsung|galaxy|outlook|yahoo|gmail|proton|mail|correo|phone|m[oó]vil)
        [^,.;]{0,40}\.?$
      | (?:get|obtener|descargar?)\soutlook\s(?:for|para)\s""",
    re.IGNORECASE | re.VERBOSE,
)


def unflow(text: str, *, delete_space: bool) -> str:
    """Join the soft line breaks of `format=flowed` (RFC 3676)."""
    paragraphs: list[list[str]] = []
    flowing_at: int | None = None
    for line in text.splitlines():
        words = line.lstrip(">")
        depth = len(line) - len(words)
        words = words.removeprefix(" ")
        if depth != flowing_at or words == "-- ":
            paragraphs.append(["> " if depth else ""])
        flowing_at = depth if words.endswith(" ") and words != "-- " else None
        paragraphs[-1].append(words[:-1] if delete_space and flowing_at is not None else words)
    return "\n".join(map("".join, paragraphs))


def new_text(text: str) -> str:
    lines = [" ".join(line.split()) for line in _INVISIBLE.sub("", text).splitlines()]
    # Runs of blank lines become one, so that looking ahead is a few steps at most.
    lines = [line for at, line in enumerate(lines) if line or (at and lines[at - 1])]
    kept: list[str] = []
    at = 0
    while at < len(lines):
        line = lines[at]
        if not line or _is_quoted(line):
            kept.append("")
        elif length := _attribution_length(lines[at : at + _LONGEST_ATTRIBUTION]):
            at += length
            if not _is_quoted(_first(lines[at : at + 2])):
                break
            continue
        elif _ends_new_text(line, lines[at + 1 : at + 5]):
            break
        elif not _FOOTER.match(line) and not _fell_out_of_quote(lines, at):
            kept.append(line)
        at += 1
    written = re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()
    # Composing is quadratic in a run of combining marks.
    return "".join(
        unicodedata.normalize("NFC", written[start : start + 1000])
        for start in range(0, len(written), 1000)
    )


def _first(lines: list[str]) -> str:
    return next(filter(None, lines), "")


def _is_quoted(line: str) -> bool:
    return line.startswith((">", "|"))


def _attribution_length(lines: list[str]) -> int:
    """How many of these lines are "On DATE, NAME wrote:", which may be wrapped. 0 if none."""
    first = lines[0][:_SCANNED]
    if _WROTE.search(first) or (first.endswith(":") and "@" in first):
        return 1
    if _OPENING.match(first) and _DATED.search(first):
        for length, line in enumerate(lines, 1):
            if not line or _is_quoted(line):
                break
            if line.endswith(":"):
                return length
    return 0


def _ends_new_text(line: str, following: list[str]) -> bool:
    if _END_OF_NEW_TEXT.match(line) or _MARK.search(line):
        return True
    return bool(_FROM.match(line)) and any(map(_HEADER.match, following))


def _fell_out_of_quote(lines: list[str], at: int) -> bool:
    """Some clients wrap a long quoted line and leave its tail without a `>`."""
    if not 0 < at < len(lines) - 1:
        return False
    before, after = lines[at - 1], lines[at + 1]
    is_full = len(before) >= _WRAPPED_LENGTH
    return is_full and _is_quoted(before) and _is_quoted(after)
