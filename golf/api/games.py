"""A seat's view, and its moves."""

from django.http import HttpResponse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from rest_framework import serializers
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import NotAuthenticated, NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from golf import play
from golf.api.present import sight_json
from golf.models import Seat, Via
from golf.record import record_of, write_record
from golf.rules.notation import MAX_LENGTH


class SeatKeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, Seat] | None:
        scheme, _, key = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            return None
        if seat := Seat.objects.by_key(key.strip()):
            return None, seat
        raise NotFound

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class MoveSerializer(serializers.Serializer[None]):
    move = serializers.CharField(max_length=MAX_LENGTH)
    prompt = serializers.CharField(max_length=64, default="", allow_blank=True)


@method_decorator(never_cache, "dispatch")
class SeatView(APIView):
    authentication_classes = [SeatKeyAuthentication]

    def seat(self, game_id: str) -> Seat:
        seat = self.request.auth
        if not isinstance(seat, Seat):
            raise NotAuthenticated
        if seat.game_id != game_id:
            raise NotFound
        return seat


class GameView(SeatView):
    def get(self, request: Request, game_id: str) -> Response:
        return Response(sight_json(play.look(self.seat(game_id))))


class MovesView(SeatView):
    def post(self, request: Request, game_id: str) -> Response:
        seat = self.seat(game_id)
        given = MoveSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        try:
            sight = play.submit(seat, via=Via.API, **given.validated_data)
        except play.MoveError as error:
            status = 409 if isinstance(error, play.StalePromptError) else 400
            body = {"code": error.code, "detail": error.message, "view": sight_json(error.sight)}
            return Response(body, status)
        return Response(sight_json(sight))


class ExportView(SeatView):
    def get(self, request: Request, game_id: str) -> HttpResponse:
        game = self.seat(game_id).game
        if not game.finished:
            return Response({"code": "running", "detail": _("This game is not over yet.")}, 409)
        return HttpResponse(write_record(record_of(game)), content_type="application/json")
