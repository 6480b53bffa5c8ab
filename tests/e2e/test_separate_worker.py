from tests.support.one_shot import ANA, start_game
from tests.support.processes import free_port
from tests.support.visitor import Player, Visitor
from tests.support.waiting import wait_for


def test_a_separate_worker_on_redis_and_postgres_closes_a_window(
    installation, redis_server, postgres
):
    port = free_port()
    url = f"http://localhost:{port}"
    installation.env.update(
        DATABASE_URL=postgres.url, REDIS_URL=redis_server.url, GOLF_BASE_URL=url
    )
    installation.manage("migrate")
    # A bare web server, with no Celery inside it.
    installation.python("waitress", f"--listen=127.0.0.1:{port}", "golf.config.wsgi:application")
    celery = ("celery", "--app=golf.config.celery")
    worker = installation.python(*celery, "worker", "--queues=timers,notices", "--concurrency=2")
    installation.python(*celery, "beat")
    start_game(installation)
    blue = Player(installation.link(ANA))

    blue.play("club 1 up")

    assert wait_for(lambda: blue.view()["winner"], "the worker to close the window") == "blue"
    assert Visitor().get(f"{url}/mailbox/").status == 404
    assert "Traceback" not in worker.output()
    installation.manage("verify")
