import json

from tests.support.visitor import Player, Visitor
from tests.support.waiting import wait_for

ADDRESSES = ["ana@example.com", "bo@example.com", "cy@example.com"]


def test_a_game_is_logged_and_measured_with_none_of_its_secrets(installation):
    installation.env["GOLF_METRICS_TOKEN"] = "only-for-prometheus"
    server = installation.serve()
    hands = {"blue": ["club3", "club1"], "red": ["orange_club"], "yellow": ["no"]}
    game = installation.new_game(
        *ADDRESSES,
        *("--window", "3s", "--turn", "10m", "--ask", "every"),
        scenario={"players": 3, "hands": hands, "deck": ["bunker"] * 9, "position": {"hole": "C6"}},
    )
    blue, red, _yellow = players = [Player(installation.link(address)) for address in ADDRESSES]
    assert Visitor().get(f"{blue.link}nothing/").status == 404
    blue.play("club 3 up")
    red.play("pass")
    wait_for(lambda: server.output().count('"kind": "over"') == 3, "the last mails")

    bearer = {"Authorization": "Bearer only-for-prometheus"}
    measured = Visitor().get(f"{server.url}/metrics", bearer).text
    assert "golf_timer_lateness_seconds_count 1.0" in measured
    assert Visitor().get(f"{server.url}/healthz?strict").status == 200
    assert server.stop() == 0

    _, _, log = server.output().partition("Press Ctrl+C to stop.\n")
    lines = [json.loads(line) for line in log.splitlines()]
    ours = [line for line in lines if line.get("game") == game]
    assert [line["over"] for line in ours if line["message"] == "Move applied"] == [False, True]
    [timeout] = [line for line in ours if line["message"] == "Timeout applied"]
    assert timeout["late_seconds"] >= 0 and timeout["prompt"]
    assert "Not Found: /play/[key]/nothing/" in log
    keys = [player.key for player in players]
    for secret in (*keys, "@", "club", "bunker", "pass", "red", "yellow", "stale", "prometheus"):
        assert secret not in log


def test_an_unknown_log_format_stops_serve_with_one_plain_line(installation):
    installation.env["GOLF_LOG_FORMAT"] = "xml"
    result = installation.manage("serve", "--port", "0", check=False)
    assert result.returncode == 1
    assert (
        result.stderr == "Error: GOLF_LOG_FORMAT is not valid. It should look like json or text\n"
    )
