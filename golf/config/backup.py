"""Copying a SQLite database that is in use."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path


def copy(source: sqlite3.Connection, target: Path) -> None:
    """Write one private, self-contained file, which appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as directory:
        draft = Path(directory) / "draft"
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as backup:
            # In one step, so it is one snapshot. In WAL mode that holds up no writer.
            source.backup(backup)
            backup.execute("PRAGMA journal_mode=DELETE")
            [finding] = backup.execute("PRAGMA integrity_check(1)").fetchone()
        if finding != "ok":
            raise sqlite3.DatabaseError(f"the database is damaged ({' '.join(finding.split())})")
        draft.replace(target)
