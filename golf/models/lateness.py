from django.db import models

# Upper bounds, in milliseconds. The last bucket takes whatever the others do not.
BOUNDS = (50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000, 60_000, 300_000, 2**31 - 1)


class Lateness(models.Model):
    """One bucket of the histogram of how long after their deadlines timeouts were applied."""

    up_to = models.PositiveIntegerField(primary_key=True)  # one of BOUNDS
    count = models.BigIntegerField(default=0)
    seconds = models.FloatField(default=0)  # in all

    def __str__(self) -> str:
        return f"{self.count} within {self.up_to} ms"
