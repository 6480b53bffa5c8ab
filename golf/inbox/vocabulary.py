"""The words of one move, in English or Spanish. All text here is lower-case and unaccented."""

import re

from golf.rules.cards import Card
from golf.rules.errors import Refusal
from golf.rules.grid import Direction
from golf.rules.moves import Discard, End, Move, Pass, Resign
from golf.rules.notation import CARD_WORDS, read_move


def _table(spellings: dict[str, str]) -> dict[str, str]:
    return {one: word for word, others in spellings.items() for one in (word, *others.split("|"))}


WORDS = _table(
    {
        "accept": "i accept|accepted|acepto|aceptar|yes accept|yes i accept|si acepto",
        "decline": "i decline|declined|rechazo|rechazar|declino|declinar",
        "help": "ayuda",
        "board": "show board|show the board|show me the board|tablero|ver tablero|ver el tablero",
        "confirm": "yes|si|i confirm|confirmed|confirmo|confirmar|confirmado",
        "wait": "i wait|i'll wait|espera|espero|esperar",
    }
)
_NOTATION = _table(
    {
        "club": "palo",
        "finger": "dedo",
        "hole": "hoyo|agujero",
        "orange": "naranja",
        "bunker": "bunquer",
        "1": "one|uno",
        "2": "two|dos",
        "3": "three|tres",
        "up": "arriba|upwards|upward",
        "down": "abajo|downwards|downward",
        "left": "izquierda|izq|izda",
        "right": "derecha|der|dcha",
        "blue": "azul",
        "red": "rojo|roja",
        "yellow": "amarillo|amarilla",
        "purple": "morado|morada",
        "white": "blanco|blanca",
        "pink": "rosa",
    }
)
_FILLER = re.compile(
    r"the|an?|my|to|on|at|in|ball|card|el|la|un|mi|al|de|en|hacia|pelota|bola|carta"
)
_I = r"(?:i |i'll |i will |yo |voy a )?"
_PLAY = re.compile(_I + r"(?:play|use|place|move|juego|jugar|juega|uso|pongo|poner|muevo|mover) ")
_DISCARD = re.compile(_I + r"(?:discard|descarto|descartar|descarta|me descarto de) ")
_PLAIN: dict[str, Move] = {
    _I + "(?:pass|paso|pasar)": Pass(),
    _I + "(?:end|fin|termino|terminar|acabo|acabar|finalizar)"
    "(?: (?:my |the |of |mi |el |de |del )?turno?)?": End(),
    _I + "(?:resign|me rindo|rendirse|rendirme|abandono|abandonar|me retiro|retirarse)": Resign(),
}
_CARDS = {name: card for card, name in CARD_WORDS.items()}


def move_in(clause: str) -> Move | None:
    for pattern, move in _PLAIN.items():
        if re.fullmatch(pattern, clause):
            return move
    if verb := _DISCARD.match(clause):
        cards = cards_in(clause[verb.end() :])
        return Discard(cards) if cards else None
    verb = _PLAY.match(clause)
    words = _notation(clause[verb.end() :] if verb else clause)
    if words == "no" and not verb and clause != "no":
        return None
    return _read(words) if words.startswith(tuple(_CARDS)) else None


def cards_in(clause: str) -> tuple[Card, ...]:
    move = _read(f"discard {_notation(clause)}")
    return move.cards if isinstance(move, Discard) else ()


def directions_in(clause: str) -> tuple[Direction, ...]:
    try:
        return tuple(map(Direction, _notation(clause).split()))
    except ValueError:
        return ()


def _read(words: str) -> Move | None:
    try:
        return read_move(words)
    except Refusal:
        return None


def _notation(clause: str) -> str:
    words = re.sub(r"\b(club|palo)(?=\d)", r"\1 ", re.sub("[_:]", " ", clause)).split()
    if words and _FILLER.fullmatch(words[-1]) and words[-1] not in ("card", "carta"):
        return "unfinished"
    # Spanish puts "naranja" after its noun.
    text = re.sub(r"\b(palo|hoyo|agujero) naranja\b", r"orange \1", " ".join(words))
    return " ".join(
        _NOTATION.get(word, word) for word in text.split() if not _FILLER.fullmatch(word)
    )
