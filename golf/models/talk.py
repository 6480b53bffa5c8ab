from django.db import models

from golf.models.game import Game, Seat

MAX_REMARK_LENGTH = 500


class Remark(models.Model):
    """A line of table talk. It is no event, so it can be erased with its author."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="remarks")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="remarks")
    text = models.CharField(max_length=MAX_REMARK_LENGTH)
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"remark {self.pk}"
