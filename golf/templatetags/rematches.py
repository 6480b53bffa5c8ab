"""Where a finished game's rematch stands: `{% load rematches %}`."""

from django import template

from golf.models import Game, Invitation, Seat

register = template.Library()


@register.simple_tag
def rematch_state(seat: Seat) -> str:
    """`started`, `waiting`, `offered` or `none`."""
    if Game.objects.filter(rematch_of=seat.game_id).exists():
        return "started"
    own = Invitation.objects.filter(
        proposal__rematch_of=seat.game_id, person=seat.person_id
    ).first()
    if own is None:
        return "none"
    return "waiting" if own.answer == Invitation.Answer.ACCEPTED else "offered"
