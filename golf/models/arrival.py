from django.db import models


class Arrival(models.Model):
    """A mail that has been dealt with, so that a second delivery of it is not."""

    digest = models.CharField(primary_key=True, max_length=64)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.digest
