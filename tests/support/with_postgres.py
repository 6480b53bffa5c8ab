"""`python -m tests.support.with_postgres COMMAND…` runs a command on a throw-away PostgreSQL."""

import os
import subprocess
import sys

from tests.support.servers import Postgres

if __name__ == "__main__":
    with Postgres() as server:
        status = subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": server.url})
    sys.exit(status)
