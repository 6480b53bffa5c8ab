from datetime import UTC, datetime, timedelta

import time_machine
from django.apps import apps
from django.db import models


def test_no_default_makes_commands_warn_at_some_time_of_day():
    every_field = [field for model in apps.get_models() for field in model._meta.fields]
    fields = [f for f in every_field if isinstance(f, models.DateField | models.TimeField)]
    midnight, warned = datetime(2027, 3, 1, tzinfo=UTC), []

    with time_machine.travel(midnight, tick=False) as traveller:
        for minute in range(24 * 60):
            traveller.move_to(midnight + timedelta(minutes=minute))
            warned += [(minute, str(field)) for field in fields if field.check()]

    assert any(isinstance(field, models.TimeField) for field in fields)
    assert warned == []
