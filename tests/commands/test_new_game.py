import pytest
from django.core.management import CommandError, call_command

from golf.models import Game
from tests.support.games import Match, scenario_file

pytestmark = pytest.mark.django_db


def test_it_seats_players_in_order_from_a_scenario_and_prints_the_id(tmp_path, capsys):
    path = scenario_file(tmp_path, players=2, hands={"blue": ["finger"]}, position={"hole": "A1"})
    options = ["--window", "90s", "--turn", "1d", "--ask", "sinks", "--scenario", path]
    call_command("new_game", "B@example.com", "a@example.com", *options)
    match = Match(Game.objects.get(id=capsys.readouterr().out.splitlines()[-1]))
    assert (match.seat("blue").person.email, match.seat("red").ask) == ("b@example.com", "sinks")
    assert match.position()["hole"] == "A1"
    assert match.game.window_length.total_seconds() == 90
    assert match.game.events.get().data["arranged"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a@example.com"], "2 to 6"),
        (["a@example.com", "A@example.com"], "twice"),
        (["a@example.com", "nobody"], "not an email address"),
        (["a@example.com", "b@example.com", "--turn", "soon"], "unit"),
        (["a@example.com", "b@example.com", "--scenario", "missing.json"], "missing.json"),
    ],
)
def test_bad_arguments_are_named_and_nothing_is_stored(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("new_game", *arguments)
    assert not Game.objects.exists()
