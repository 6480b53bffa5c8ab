"""The front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from golf.picture import Scene
from golf.rules.cards import Card
from golf.rules.legal import try_move
from golf.rules.notation import read_move
from golf.rules.scenario import read_setup
from golf.rules.state import begin
from golf.rules.view import view
from golf.web.proposal_form import ProposalForm
from golf.web.visitor import signed_in

_TRICK_SHOT = {
    "players": 3,
    "size": [7, 6],
    "hands": {"blue": ["club3"]},
    "position": {
        "balls": {"blue": "B1", "red": "E5", "yellow": "F2"},
        "hole": "G5",
        "bunkers": ["C5", "D2"],
        "portals": ["B3", "E3"],
    },
}


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    seen = view(state := begin(read_setup(_TRICK_SHOT)), state.turn)
    shot = try_move(seen, read_move("club 3 up"))
    context = {
        "scene": Scene(seen.course, shot.board, shot.legs),
        "cards": [Card.CLUB3, Card.PORTAL, Card.NO],
        "form": ProposalForm(creator=signed_in(request)),
    }
    return render(request, "front.html", context)
