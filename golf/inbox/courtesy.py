"""Greetings, thanks and signatures. All text here is lower-case and unaccented."""

import re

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
    r"|yours(?: sincerely| truly)?|bye|see you|good luck|saludos(?: cordiales)?|un (?:saludo|abrazo)"
    r"|un cordial saludo|abrazos|besos|atentamente|cordialmente|hasta (?:luego|pronto)|adios|suerte)"
)
_PLEASE = r"(?:please|pls|por favor|porfa)"

GREETING = re.compile(rf"{_HELLO}|ok|okay|vale|{_PLEASE}")
THANKS = re.compile(rf"{_THANKS}\b")
GOODBYE = re.compile(_GOODBYE)
_OPENER = re.compile(rf"^(?:(?:{_HELLO}|ok|okay|vale|{_PLEASE}) )+")
_CLOSER = re.compile(rf" (?:{_PLEASE}|{_GOODBYE})$")
_FOOTER = re.compile(
    r"sent (?:from|with|via) |enviado (?:desde|con|de) |(?:get|obtener) outlook |[-_=]{2,}$"
)
_LEGAL = re.compile(
    r"confiden[tc]ial|intended (?:recipient|solely|only)|destinatario|disclaimer|aviso legal"
    r"|proteccion de datos|datos personales|registered (?:office|in)|before printing"
    r"|antes de imprimir|rights reserved|derechos reservados"
)
_CORRECTION = re.compile(
    r"""\b(?:actually|instead|scratch\sthat|on\ssecond\sthoughts?|i\smeant?|oops|never\s?mind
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
      | \?(?!\w)""",
    re.VERBOSE,
)


def without_courtesy(clause: str) -> str:
    return _CLOSER.sub("", _OPENER.sub("", clause))


def is_greeting(clause: str, names: set[str]) -> bool:
    found = GREETING.match(clause)
    return bool(found and set(clause[found.end() :].split()) <= names)


def is_sign_off(clause: str, names: set[str]) -> bool:
    """ "Thanks", the sender's name, or the one and then the other."""
    found = GOODBYE.match(clause)
    rest = clause[found.end() :] if found else clause
    return set(re.findall(r"[^\s~–—-]+", rest)) <= names and bool(found or rest.strip("~–—- "))


def starts_signature(paragraph: str) -> bool:
    return bool(_FOOTER.match(paragraph.partition("\n")[0]) or _LEGAL.search(paragraph))


def has_second_thoughts(signature: str) -> bool:
    """Whether what follows a sign-off may be about the game, so that it cannot be skipped."""
    return bool(_CORRECTION.search(signature)) or any(
        _DOUBT.search(paragraph) and not _LEGAL.search(paragraph.replace("\n", " "))
        for paragraph in signature.split("\n\n")
    )
