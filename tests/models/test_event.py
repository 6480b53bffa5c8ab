import pytest
from django.db import DatabaseError, connection, transaction

from golf.models import Event
from tests.support.games import start

pytestmark = pytest.mark.django_db


def overwrite():
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("INSERT OR REPLACE INTO golf_event SELECT * FROM golf_event")
        else:
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE; TRUNCATE golf_event")


@pytest.mark.parametrize(
    "change",
    [lambda: Event.objects.update(kind="x"), lambda: Event.objects.all().delete(), overwrite],
)
def test_after_the_last_migration_the_database_refuses_to_change_an_event(change):
    match = start(2)
    with pytest.raises(DatabaseError, match="immutable"), transaction.atomic():
        change()
    assert match.kinds() == ["game_started"]
