"""Reply addresses: `golf+GAME-PROMPT-PROOF@host`, all in lower case.

The proof is made with the seat's key: it names the seat, cannot be forged, and dies with the link.
"""

import base64
import hmac
import re
from typing import NamedTuple

from django.conf import settings

from golf.models import Invitation, Seat

INVITED = 0  # the prompt of an invitation: a game's own begin at 1
_TOKEN = re.compile(r"\+([a-z0-9]{12})-([0-9]{1,6})([nr]?)-([a-z2-7]{20})@")


class Ticket(NamedTuple):
    """What a reply address proves."""

    place: Seat | Invitation
    prompt: int
    confirming: str  # "n" on a mail that asks to confirm a NO, "r" a resignation


def reply_address(game_id: str, key: str, prompt: int, confirming: str = "") -> str:
    """Empty if this installation reads no replies."""
    if not settings.GOLF_REPLY_ADDRESS:
        return ""
    name, _, domain = settings.GOLF_REPLY_ADDRESS.rpartition("@")
    claim = f"{game_id}-{prompt}{confirming}"
    return f"{name}+{claim}-{_proof(key, claim)}@{domain}"


def is_game_address(address: str) -> bool:
    """Whether it has the form of one of ours, true or forged."""
    return bool(_TOKEN.search(address.lower()))


def ticket_for(address: str) -> Ticket | None:
    if not (match := _TOKEN.search(address.lower())):
        return None
    game_id, prompt, confirming, proof = match.groups()
    places: list[Seat | Invitation] = [
        *Seat.objects.filter(game=game_id, person__isnull=False).select_related("game", "person"),
        *Invitation.objects.filter(proposal=game_id).select_related("proposal", "person"),
    ]
    for place in places:
        if hmac.compare_digest(proof, _proof(place.key, f"{game_id}-{prompt}{confirming}")):
            return Ticket(place, int(prompt), confirming)
    return None


def _proof(key: str, claim: str) -> str:
    digest = hmac.digest(key.encode(), f"reply:{claim}".encode(), "sha256")
    return base64.b32encode(digest).decode().lower()[:20]
