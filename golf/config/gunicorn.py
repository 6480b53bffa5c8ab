"""For `gunicorn --config python:golf.config.gunicorn`."""

from golf.config import pulse

wsgi_app = "golf.config.wsgi:application"


def post_worker_init(worker: object) -> None:
    pulse.start()
