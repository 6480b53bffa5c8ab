from tests.support.one_shot import ANA, BO, start_game
from tests.support.processes import free_port
from tests.support.visitor import Player
from tests.support.waiting import wait_for


def test_after_kill_9_the_move_stands_and_its_window_still_closes(installation):
    server = installation.serve()
    start_game(installation)
    blue = Player(installation.link(ANA))

    blue.play("club 1 up")
    server.kill()
    server.start()

    assert blue.view()["balls"]["blue"] == "C4"
    assert wait_for(lambda: blue.view()["winner"], "the window to close") == "blue"
    installation.manage("verify")


def test_mail_left_unsent_at_kill_9_goes_out_after_the_restart(installation):
    installation.env["EMAIL_URL"] = f"smtp://127.0.0.1:{free_port()}"  # nothing listens there
    server = installation.serve()
    start_game(installation)
    wait_for(lambda: "ConnectionRefusedError" in server.output(), "a delivery to fail")
    server.kill()
    assert installation.mail(ANA) == []

    del installation.env["EMAIL_URL"]
    server.start()

    assert [Player(installation.link(to)).view()["you"] for to in (ANA, BO)] == ["blue", "red"]


def test_a_move_made_while_redis_is_down_counts_and_its_timer_follows(installation, redis_server):
    installation.env["REDIS_URL"] = redis_server.url
    installation.serve()
    start_game(installation)
    blue = Player(installation.link(ANA))

    redis_server.kill()
    blue.play("club 1 up")
    assert blue.view()["balls"]["blue"] == "C4"
    redis_server.start()

    assert wait_for(lambda: blue.view()["winner"], "the window to close") == "blue"
