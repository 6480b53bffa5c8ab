from django.db import models

from accounts.models import Person


class Call(models.Model):
    """An API call that came with an `Idempotency-Key`, and its answer, kept for a retry."""

    digest = models.CharField(primary_key=True, max_length=64)  # of the caller and the key
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    request = models.CharField(max_length=64)  # a digest of the path and the body
    status = models.PositiveSmallIntegerField(default=0)
    body = models.JSONField(null=True)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.digest
