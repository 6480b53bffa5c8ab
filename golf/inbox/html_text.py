"""An HTML mail as plain text, with `>` before whatever its client marked as quoted.

The standard library's parser takes quadratic time on unfinished tags, so this has its own scanner.
"""

import html
import re

_TOKEN = re.compile(
    r"""<!--.*?(?:-->|\Z)
      | <(?P<raw>style|script|title)\b.*?(?:</(?P=raw)\s*+>|\Z)
      | <(?P<close>/?)(?P<tag>[a-z][\w:-]*+)(?P<attributes>(?:="[^"]*+"|='[^']*+'|[^>])*+)>?
      | <[!?][^>]*+>?
      | (?P<text>[^<]++|<)""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_BLOCKS = {"div", "p", "blockquote", "pre", "table", "tr", "li", "h1", "h2", "h3", "h4", "hr"}
# Not Gmail's `gmail_quote` or Thunderbird's `moz-cite-prefix`: people type inside those.
_SET_APART = re.compile(r"yahoo_quoted|protonmail_quote|moz-forward-container|moz-signature")
# Outlook does not enclose the quote: it runs from one of these to the end.
_REST_IS_QUOTED = re.compile(r"divrplyfwdmsg|mail-editor-reference-message|olk_src_body_section")
_STRUCK_OUT = {"s", "strike", "del"}


def html_to_text(source: str) -> str:
    lines: list[str] = []
    pieces: list[str] = []
    # The outermost element that is not the sender's own text, and how many of its kind are open.
    enclosing, depth = "", 0
    preformatted = False

    def end_line(*, even_if_empty: bool = False) -> None:
        line = " ".join("".join(pieces).split())
        if line or even_if_empty:
            lines.append(f"> {line}" if depth else line)
        pieces.clear()

    for token in _TOKEN.finditer(source):
        if text := token["text"]:
            first, *others = text.split("\n") if preformatted else [text]
            pieces.append(_unescape(first))
            for other in others:
                end_line(even_if_empty=True)
                pieces.append(_unescape(other))
            continue
        tag, attributes = (token["tag"] or "").lower(), (token["attributes"] or "").lower()
        opens = not token["close"]
        if tag == "br":
            end_line(even_if_empty=True)
        elif tag in _BLOCKS:
            end_line(even_if_empty=tag == "p" and not opens and "".join(pieces).isspace())
        elif tag in ("td", "th"):
            pieces.append(" ")
        elif tag in _STRUCK_OUT:
            pieces.append("~")
        if tag == "pre":
            preformatted = opens
        if depth:
            if tag == enclosing:
                depth += 1 if opens else -1
        elif _REST_IS_QUOTED.search(attributes):
            break
        elif opens and tag in _BLOCKS and (tag == "blockquote" or _SET_APART.search(attributes)):
            enclosing, depth = tag, 1
    end_line()
    return "\n".join(lines)


def _unescape(text: str) -> str:
    return html.unescape(re.sub(r"&#\d{9,}", "\ufffd", text))
