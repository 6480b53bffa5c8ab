"""What the script on a seat's page asks for."""

import hashlib

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from golf import play
from golf.models import Game, Proposal, Seat
from golf.play import talk
from golf.rules.cards import Card
from golf.web.seat_access import seat_or_404, speaking_to
from golf.web.seat_aim import aims


def version(seat: Seat) -> str:
    """Changes whenever the seat's page does, and is found without a replay.

    The log's length is left out, as it would tell when someone else passes.
    """
    game = seat.game
    facts = [game.step, game.prompt, seat.asked, game.deadline, talk.latest(game)]
    if game.finished:
        facts += [model.objects.filter(rematch_of=game).exists() for model in (Proposal, Game)]
    return hashlib.blake2s(repr(facts).encode(), digest_size=8).hexdigest()


@never_cache
@require_safe
def poll(request: HttpRequest, key: str) -> JsonResponse:
    return JsonResponse({"version": version(seat_or_404(key))})


@never_cache
@require_safe
def aim(request: HttpRequest, key: str) -> JsonResponse:
    seat = seat_or_404(key)
    with speaking_to(request, seat.person):
        try:
            card = Card(request.GET.get("card", ""))
        except ValueError:
            return JsonResponse({"error": _("That is not a card.")}, status=400)
        sight = play.look(seat)
        return JsonResponse({"prompt": sight.prompt} | aims(sight.view, card))
