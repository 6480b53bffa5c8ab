"""What a seat's page says about things around the game: `{% load table %}`."""

from django import template
from django.conf import settings
from django.urls import reverse

from accounts.models import Person
from golf import agenda
from golf.models import Game, Remark, Seat
from golf.play import talk

RECENT_REMARKS = 30  # keeps the page of a talkative game light

register = template.Library()


@register.simple_tag
def recent_talk(seat: Seat) -> list[Remark]:
    return talk.recent(seat.game, RECENT_REMARKS)


@register.simple_tag
def spectators_link(game: Game) -> str:
    return settings.GOLF_BASE_URL + reverse("watch", args=[game.id])


@register.simple_tag
def other_games_needing(person: Person, seat: Seat) -> int:
    return agenda.needing(person).exclude(pk=seat.pk).count()
