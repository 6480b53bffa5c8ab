"""A seat's page, and the forms that it posts."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from golf import play, words
from golf.models import Seat
from golf.rules.asking import Ask
from golf.rules.errors import Refusal
from golf.rules.moves import Resign
from golf.rules.notation import MAX_LENGTH, read_moves
from golf.rules.plan import Planned, walk
from golf.web import invitation
from golf.web.seat_access import seat_or_404, speaking_to
from golf.web.seat_live import version
from golf.web.seat_page import present, reel
from golf.web.visitor import signed_in

QUICK_POLL, SLOW_POLL = 1000, 15000  # milliseconds

# A form's address stays in the address bar after a refusal, so GET leads back to the page.
_form_target = require_http_methods(["GET", "HEAD", "POST"])


@never_cache
@require_safe
def page(request: HttpRequest, key: str) -> HttpResponse:
    seat = Seat.objects.by_key(key)
    if seat is None:
        return invitation.page(request, key)
    with speaking_to(request, seat.person):
        return _show(request, seat)


def _show(request: HttpRequest, seat: Seat) -> HttpResponse:
    sight = play.look(seat)
    if "move" not in request.GET:
        return _page(request, seat, sight)
    try:
        moves = read_moves(request.GET["move"])
        stale = request.GET.get("prompt", sight.prompt) != sight.prompt
        if stale and not sight.view.over and moves != (Resign(),):
            error = _("The game has moved on since that link was made. This is how it stands now.")
            return _page(request, seat, sight, error=error, status=409)
        return _page(request, seat, sight, preview=walk(sight.view, moves))
    except Refusal as refusal:
        return _page(request, seat, sight, error=words.refusal_words(refusal.why), status=400)


@never_cache
@_form_target
def move(request: HttpRequest, key: str) -> HttpResponse:
    seat = seat_or_404(key)
    if request.method != "POST":
        return _back(seat)
    text, prompt = request.POST.get("move", ""), request.POST.get("prompt", "")
    if "preview" in request.POST:
        # Cut to just past what can be read, so that the address stays short enough to follow.
        return _back(seat, move=text[: MAX_LENGTH + 1], prompt=prompt[:MAX_LENGTH])
    with speaking_to(request, seat.person):
        try:
            play.submit(seat, text, prompt)
        except play.MoveError as error:
            status = 409 if isinstance(error, play.StalePromptError) else 400
            return _page(request, seat, error.sight, error=error.message, status=status)
    if seat.game.is_copy_of(signed_in(request)):
        return redirect("practice", seat.game_id)
    return _back(seat)


@never_cache
@_form_target
def ask(request: HttpRequest, key: str) -> HttpResponse:
    seat = seat_or_404(key)
    if request.method != "POST":
        return _back(seat)
    with speaking_to(request, seat.person):
        try:
            choice = Ask(request.POST.get("ask", ""))
        except ValueError:
            error = _("Choose one of the three options for when to be asked.")
            return _page(request, seat, play.look(seat), error=error, status=400)
        play.set_ask(seat, choice)
        messages.success(request, _("Your choice of when to be asked is saved."))
    return _back(seat)


def _back(seat: Seat, **query: str) -> HttpResponse:
    url = reverse("seat", args=[seat.key])
    return HttpResponseRedirect(f"{url}?{urlencode(query)}" if query else url)


def _page(
    request: HttpRequest,
    seat: Seat,
    sight: play.Sight,
    preview: list[Planned] | None = None,
    error: str = "",
    status: int = 200,
) -> HttpResponse:
    context = present(sight, preview, whole_story=request.GET.get("story") == "all") | {
        "seat": seat,
        "sight": sight,
        "error": error,
        "ask": seat.ask,
        "version": version(seat),
        "poll_every": QUICK_POLL if seat.game.pace.quick else SLOW_POLL,
        "reel": reel(sight),
        "seat_url": reverse("seat", args=[seat.key]),
        "move_url": reverse("seat-move", args=[seat.key]),
        "ask_url": reverse("seat-ask", args=[seat.key]),
    }
    response = render(request, "seat/page.html", context, status=status)
    response["Content-Language"] = str(translation.get_language())
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response
