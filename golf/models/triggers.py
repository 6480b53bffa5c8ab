"""The triggers that keep events as they were written.

SQLite drops a table's triggers when a migration rebuilds it, so a migration that alters `Event`
must end by running `install` again.
"""

from django.apps.registry import Apps
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'events are immutable'); END"
_INSTALL = {
    "sqlite": [
        f"CREATE TRIGGER event_no_update BEFORE UPDATE ON golf_event {_REFUSE}",
        f"CREATE TRIGGER event_no_delete BEFORE DELETE ON golf_event {_REFUSE}",
        # INSERT OR REPLACE deletes a row without firing the delete trigger.
        "CREATE TRIGGER event_no_replace BEFORE INSERT ON golf_event WHEN EXISTS ("
        " SELECT 1 FROM golf_event"
        f" WHERE id = NEW.id OR (game_id = NEW.game_id AND number = NEW.number)) {_REFUSE}",
    ],
    "postgresql": [
        "CREATE FUNCTION golf_refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
        " RAISE EXCEPTION 'events are immutable' USING ERRCODE = 'restrict_violation'; END $$",
        "CREATE TRIGGER event_no_change BEFORE UPDATE OR DELETE ON golf_event"
        " FOR EACH ROW EXECUTE FUNCTION golf_refuse_change()",
        "CREATE TRIGGER event_no_truncate BEFORE TRUNCATE ON golf_event"
        " EXECUTE FUNCTION golf_refuse_change()",
    ],
}
_REMOVE = {
    "sqlite": [f"DROP TRIGGER IF EXISTS event_no_{op}" for op in ("update", "delete", "replace")],
    "postgresql": ["DROP FUNCTION IF EXISTS golf_refuse_change CASCADE"],
}


def install(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    remove(apps, editor)
    for statement in _INSTALL[editor.connection.vendor]:
        editor.execute(statement, None)


def remove(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in _REMOVE[editor.connection.vendor]:
        editor.execute(statement, None)
