"""How to play."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from golf.models import PACES
from golf.picture import Scene
from golf.rules.board import lay_course, starting_board
from golf.rules.cards import ORANGE, STANDARD_COUNTS
from golf.rules.house import HouseRules
from golf.web.diagrams import diagrams
from golf.words.agreement import pace_words


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    course = lay_course(3, HouseRules())
    context = {
        "start": Scene(course, starting_board(course)),
        "diagrams": diagrams(),
        "blacks": [(card, n) for card, n in STANDARD_COUNTS.items() if card not in ORANGE],
        "oranges": [(card, n) for card, n in STANDARD_COUNTS.items() if card in ORANGE],
        "paces": [pace_words(name, *pace) for name, pace in PACES.items()],
    }
    return render(request, "guide/page.html", context)
