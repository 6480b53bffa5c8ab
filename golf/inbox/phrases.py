"""What a reply asks for. Every word must be accounted for, or the reply is unclear."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from golf.inbox import courtesy
from golf.inbox.vocabulary import WORDS, cards_in, directions_in, move_in
from golf.rules.cards import FINGER_STEPS, Card
from golf.rules.moves import Discard, End, Move, Pass, Play, Resign

MAX_LENGTH = 20_000
MAX_CLAUSES = 40

Clause = tuple[str, set[str]]
"""Its words, and the separators before it."""
Extra = Callable[[str], object | None]

_NO = Play(Card.NO)
_SEPARATOR = re.compile(r"([,;!&]|\.(?!\w)|(?<![^ ,;])(?:and|then|y|luego|despues|-)(?![^ ,;]))")
_IN_A_LIST = {",", "and", "y", "&"}
_BULLET = re.compile(r"^(?:[-•]|\d[.)]) ")
_DECORATION = re.compile(r"[*\"“”«»`¡🙂😀😃😄😊😉⛳]|(?<!\S)[:;]-?\)|(?<!\w)'|'(?!\w)")
_CONFIRMING = re.compile(r"(?:i )?(?:confirm|confirmo|confirmar)(?: que)?:? ")
_CHARACTERS = str.maketrans(
    {"’": "'", "‘": "'", "↑": " up ", "↓": " down ", "←": " left ", "→": " right "}
)


class Said(NamedTuple):
    moves: tuple[Move, ...] = ()
    word: str = ""
    """One of accept, decline, help, board, confirm and wait. Only wait comes with moves."""
    emphatic: bool = False
    """A NO or a resignation was spelt out: "play no", "confirm resign"."""
    extras: tuple[object, ...] = ()


@dataclass
class _Reading:
    """What the clauses so far have said."""

    extra: Extra | None
    moves: list[Move] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    extras: list[object] = field(default_factory=list)
    emphatic: bool = False
    bare_no: bool = False
    clauses: int = 0

    def take(self, clause: str, joints: set[str]) -> bool:
        """Add one clause, which follows those separators. False if it means nothing here."""
        self.clauses += 1
        plain = courtesy.without_courtesy(clause)
        if self.clauses > MAX_CLAUSES:
            return False
        if self._continue(plain, joints) or self._take_move(plain):
            return True
        if word := WORDS.get(plain) or ("help" if plain.strip("¿? ") in ("help", "ayuda") else ""):
            self.words.append(word)
            return True
        if self.extra and (found := self.extra(plain)) is not None:
            self.extras.append(found)
            return True
        return False

    def _continue(self, clause: str, joints: set[str]) -> bool:
        """More cards for a discard, or more steps for a finger."""
        match self.moves[-1:]:
            case [Discard(cards)] if joints and joints <= _IN_A_LIST and (more := cards_in(clause)):
                self.moves[-1] = Discard(cards + more)
                return True
            case [Play(Card.FINGER, steps) as play] if joints and (next_ := directions_in(clause)):
                self.moves[-1] = replace(play, directions=steps + next_)
                return len(steps + next_) <= FINGER_STEPS
        return False

    def _take_move(self, clause: str) -> bool:
        confirming = _CONFIRMING.match(clause)
        move = move_in(clause[confirming.end() :] if confirming else clause)
        if move is None:
            return False
        if self.words == ["confirm"] and not self.moves and clause != "no":
            self.words.clear()  # "Yes, I resign."
            self.emphatic = move in (_NO, Resign())
        if self.words:
            return False
        self.moves.append(move)
        self.bare_no |= clause == "no"
        self.emphatic |= (move == _NO and clause != "no") or (move == Resign() and bool(confirming))
        return True

    def said(self) -> Said | None:
        words = set(self.words) - ({"confirm"} if "accept" in self.words else set())
        word = min(words, default="")
        if len(words) > 1 or not (self.moves or word or self.extras):
            return None
        if self.bare_no and self.clauses > 1:
            return None  # "No, pass" and "club 3 up, no, club 2 up" do not play the card.
        if self.moves and word and (word != "wait" or not isinstance(self.moves[-1], Play)):
            return None
        if not _is_one_plan(self.moves):
            return None
        return Said(tuple(self.moves), word, self.emphatic, tuple(self.extras))


def understand(text: str, names: Iterable[str] = (), extra: Extra | None = None) -> Said | None:
    """What `text` says, or None if it is unclear.

    `names` are the sender's, who may sign with them. `extra` reads the caller's own phrases: it is
    given each clause that is not a move or a word, in lower case and without accents.
    """
    if len(text) > MAX_LENGTH:
        return None
    own = {word for name in names for word in re.findall(r"[\w']+", _normalise(name))}
    lines = _normalise(text).split("\n")
    reading = _Reading(extra)
    for at, line in enumerate(lines):
        clauses = _clauses(line)
        if not reading.clauses and _is_salutation(line, clauses, extra):
            continue
        if reading.clauses and _is_boilerplate(lines[at : at + courtesy.LOOK_AHEAD], clauses):
            return _signed(reading, lines[at:])
        for position, (clause, joints) in enumerate(clauses):
            if courtesy.is_greeting(clause, own) or (
                not reading.clauses and courtesy.THANKS.fullmatch(clause)
            ):
                if _is_beside_no(clauses, position):
                    return None
            elif reading.clauses and courtesy.is_sign_off(clause, own) and not move_in(clause):
                rest = ", ".join(clause for clause, _ in clauses[position:])
                if _is_beside_no(clauses, position) or _is_no_thanks(reading, lines, at, clause):
                    return None
                return _signed(reading, [rest, *lines[at + 1 :]])
            elif not reading.take(clause, joints):
                return None
    return reading.said()


def _normalise(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).lower().translate(_CHARACTERS)
    plain = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return "\n".join(" ".join(line.split()) for line in _DECORATION.sub(" ", plain).splitlines())


def _clauses(line: str) -> list[Clause]:
    clauses = []
    joints: set[str] = set()
    for at, piece in enumerate(_SEPARATOR.split(_BULLET.sub("", line))):
        if at % 2:
            joints.add(piece)
        elif clause := piece.strip(" :"):
            clauses.append((clause, joints))
            joints = set()
    return clauses


def _is_salutation(line: str, clauses: list[Clause], extra: Extra | None) -> bool:
    return courtesy.is_salutation(line) and not _Reading(extra).take(*clauses[0])


def _is_boilerplate(lines: list[str], clauses: list[Clause]) -> bool:
    return bool(clauses) and not move_in(clauses[0][0]) and courtesy.starts_boilerplate(lines)


def _is_beside_no(clauses: list[Clause], position: int) -> bool:
    """Someone who writes "no, thanks" or "thanks, no" is declining."""
    return any(clause == "no" for clause, _ in clauses[max(position - 1, 0) : position + 2])


def _is_no_thanks(reading: _Reading, lines: list[str], at: int, clause: str) -> bool:
    """Whether "no" and "thanks" are on two lines, and not laid out as a signed letter."""
    is_letter = not lines[at - 1] and (any(lines[at + 1 :]) or len(_clauses(lines[at])) > 1)
    return reading.bare_no and bool(courtesy.THANKS.match(clause)) and not is_letter


def _signed(reading: _Reading, signature: list[str]) -> Said | None:
    """What was said, unless the signature may add to it or take it back."""
    if courtesy.has_second_thoughts("\n".join(signature)):
        return None
    for line in signature:
        # A "no" is left to the check above, which knows "No. 5 High Street".
        clauses = [one for one in _clauses(line) if one[0] != "no"]
        if len(clauses) <= 3 and any(_Reading(reading.extra).take(*one) for one in clauses):
            return None
    return reading.said()


def _is_one_plan(moves: list[Move]) -> bool:
    """Whether the moves could follow each other, as opposed to being a list of choices."""
    if len(moves) > 1 and any(isinstance(move, Pass | Resign) for move in moves):
        return False
    return all(
        isinstance(move, Play) or (isinstance(move, Discard) and moves[at + 1 :] == [End()])
        for at, move in enumerate(moves[:-1])
    )
