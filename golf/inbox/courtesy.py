"""Greetings, thanks and signatures. All text here is lower-case and unaccented."""

import re
from itertools import takewhile

LOOK_AHEAD = 6
_FULL_LINE = 55

_HELLO = (
    r"(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)"
    r"|hola|buenas(?: tardes| noches)?|buenos dias)"
    r"(?: (?:there|all|everyone|again|team|folks|chaotic golf|golf|a todos|a todas|de nuevo))?"
)
_THANKS = (
    r"(?:many thanks|thanks(?: a lot| again)?|thank you(?: very much)?|thx|cheers"
    r"|(?:muchas |mil )?gracias)"
)
_GOODBYE = (
    rf"(?:{_THANKS}|(?:best|kind|warm) (?:regards|wishes)|regards|all the best|best|sincerely"
    r"|yours(?: sincerely| truly)?|bye|see you|good luck|saludos(?: cordiales)?"
    r"|un (?:cordial )?(?:saludo|abrazo)|abrazos|besos|atentamente|cordialmente"
    r"|hasta (?:luego|pronto)|adios|suerte)"
)
_PLEASE = r"(?:please|pls|por favor|porfa)"

_GREETING = re.compile(rf"(?:{_HELLO}|ok|okay|vale|{_PLEASE})\b")
_HELLO_TO_SOMEONE = re.compile(rf"{_HELLO} [a-z]+[,:!.]?")
THANKS = re.compile(rf"{_THANKS}\b")
_SIGN_OFF = re.compile(rf"{_GOODBYE}\b")
_NO_THANKS = re.compile(rf"\bno {_THANKS}")
_OPENER = re.compile(rf"^(?:(?:{_HELLO}|ok|okay|vale|{_PLEASE}) )+")
_CLOSER = re.compile(rf" (?:{_PLEASE}|{_GOODBYE})$")
_FOOTER = re.compile(
    r"sent (?:from|with|via) |enviado (?:desde|con|de) |(?:get|obtener) outlook |[-_=]{2,}$"
)
_LEGAL = re.compile(
    r"confiden[tc]ial|intended (?:recipient|solely|only)|destinatario|disclaimer|aviso legal"
    r"|proteccion de datos|datos personales|registered (?:office|in)|\bprint(?:ing)? this"
    r"|\bimprim(?:a|as|ir)\b|rights reserved|derechos reservados"
)
_CORRECTION = re.compile(
    r"""\b(?:actually|instead|scratch\sthat|on\ssecond\sthoughts?|i\smeant?|oops|never\s?mind
      | make\s(?:it|that)|change\s(?:it|that)|cambialo
      | kidding|joking|changed?\smy\smind|ignore\s(?:that|the\sabove)
      | mejor\sno|quise\sdecir|queria\sdecir|pensandolo|en\srealidad|broma
      | (?:club|palo)\s?(?:[123]|one|two|three|uno|dos|tres))\b
      | ^\W*p\.?\s?[sd]\b""",
    re.VERBOSE | re.MULTILINE,
)
_DOUBT = re.compile(
    r"""\b(?:up|down|left|right|arriba|abajo|izquierda|derecha|finger|dedo|hole|hoyo|bunker
      | pass|paso|resign|rindo|discard|descarto|wait|espera|cancel|cancela|undo|ignore|ignora
      | sorry|perdon|maybe|quizas?|mejor|but|pero|if|unless|si|or|not|don'?t|no(?!\W{0,3}\d))\b
      | \b(?:forget|olvida\w*|wrong|mistake|equivoc\w+|rather|prefiero|hold\son|nope)\b
      | \?(?!\w)""",
    re.VERBOSE,
)


def without_courtesy(clause: str) -> str:
    """The clause without its "hi" and "please", unless they are part of a polite refusal."""
    plain = _CLOSER.sub("", _OPENER.sub("", clause))
    return clause if plain == "no" or _NO_THANKS.search(clause) else plain


def is_salutation(line: str) -> bool:
    """Whether the line is a hello to anyone by name."""
    return bool(_HELLO_TO_SOMEONE.fullmatch(line)) and not has_second_thoughts(line)


def is_greeting(clause: str, names: set[str]) -> bool:
    found = _GREETING.match(clause)
    return bool(found and set(clause[found.end() :].split()) <= names)


def is_sign_off(clause: str, names: set[str]) -> bool:
    """Whether this is "thanks", the sender's name, or the one and then the other."""
    found = _SIGN_OFF.match(clause)
    rest = clause[found.end() :] if found else clause
    return set(re.findall(r"[^\s~–—-]+", rest)) <= names and bool(found or rest.strip("~–—- "))


def starts_boilerplate(lines: list[str]) -> bool:
    """Whether a client's footer or a legal notice starts at the first of these lines."""
    return bool(_FOOTER.match(lines[0])) or _starts_notice(lines)


def _starts_notice(lines: list[str]) -> bool:
    # A wrapped notice may take a few full lines to reach the words that give it away.
    full = len(list(takewhile(lambda line: len(line) >= _FULL_LINE, lines)))
    return bool(_LEGAL.search(" ".join(lines[: full + 1])))


def has_second_thoughts(signature: str) -> bool:
    """Whether what follows a sign-off may be about the game, so that it cannot be skipped."""
    if _CORRECTION.search(signature):
        return True
    lines = signature.split("\n")
    in_notice = False
    for at, line in enumerate(lines):
        if not line:
            continue
        # A notice runs on through full lines, and through the short last line of a paragraph.
        goes_on = in_notice and max(len(line), len(lines[at - 1])) >= _FULL_LINE
        in_notice = goes_on or _starts_notice(lines[at : at + LOOK_AHEAD])
        if not in_notice and _DOUBT.search(line):
            return True
    return False
