import re

import pytest

from golf.rules.errors import SetupError
from golf.rules.grid import Colour
from golf.rules.legal import options
from golf.rules.scenario import play_scenario, read_setup
from golf.rules.view import view
from tests.rules.positions import Game


@pytest.mark.parametrize(
    ("players", "rules", "size", "tees", "hole"),
    [
        (2, {}, (7, 10), "C3 E3", "D8"),
        (5, {}, (9, 10), "C3 G3 D3 F3 E3", "E8"),
        (3, {"par": 2, "margin": 1}, (5, 6), "B2 D2 C2", "C5"),
        (6, {"par": 20, "margin": 4}, (15, 30), "E5 K5 F5 J5 G5 I5", "H26"),
    ],
)
def test_the_course_fits_the_players_and_rules(players, rules, size, tees, hole):
    course = read_setup({"players": players, "rules": rules}).course
    assert (course.columns, course.rows) == size
    assert [str(tee) for tee in course.tees.values()] == tees.split()
    assert str(course.hole_start) == hole
    assert len(course.par_cells) == rules.get("par", 4)


@pytest.mark.parametrize(
    ("players", "red", "left"), [(2, ["club2", "finger", "portal"], 1), (3, ["club2", "no"], 1)]
)
def test_cards_are_dealt_one_at_a_time(players, red, left):
    deck = ["club1", "club2", "club3", "finger", "no", "portal", "bunker"]
    result = play_scenario({"players": players, "deck": deck})
    assert (result["hands"]["red"], len(result["deck"])) == (red, left)


def test_card_counts_change_only_the_ids_named():
    given = {"players": 2, "hands": {"blue": ["no"]}}
    assert len(play_scenario(given)["deck"]) == 40
    deck = play_scenario(given | {"rules": {"cards": {"no": 5, "club1": 0}}})["deck"]
    assert (len(deck), deck[0], deck.count("no")) == (37, "club2", 5)


def test_play_goes_on_after_a_refused_move():
    moves = ["red: end", "blue: putt", "green: end", "end", "Blue : END", "timeout"]
    result = play_scenario({"players": 3, "moves": moves})
    assert (result["refused"], result["turn"]) == ([0, 1, 2, 3], "yellow")


def test_the_discards_of_a_huge_hand_are_not_all_listed():
    game = Game(blue="no " * 60 + "hole_up " * 60)
    assert len(options(view(game.state, Colour.BLUE))) == 6


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"players": 7}, "players must be"),
        ({"players": "2"}, "players must be"),
        ({"hand": {}}, "'hand' does not belong"),
        ({"deck": ["driver"]}, "unknown card 'driver'"),
        ({"deck": ["no"] * 1001}, "at most 1,000"),
        ({"moves": ["timeout"] * 20_001}, "at most 20,000"),
        ({"hands": {"red": ["no"]}}, "blue has no cards"),
        ({"hands": {"pink": []}}, "'pink' does not belong"),
        ({"position": {"balls": {"blue": "E3"}}}, "two balls are on E3"),
        ({"position": {"hole": "C3"}}, "already sunk"),
        ({"position": {"hole": "H1"}}, "H1 is off the course"),
        ({"position": {"hole": "8D"}}, "not a cell"),
        ({"position": {"bunkers": ["D8"]}}, "hole is in the bunker"),
        ({"position": {"bunkers": ["A1", "a1"]}}, "two bunkers"),
        ({"position": {"portals": ["C3"]}}, "portal on C3"),
        ({"position": {"portals": ["A1", "A2", "A3"]}}, "more than two portals"),
        ({"size": [5, 5]}, "every ball and the hole"),
        (
            {"size": [True, 3], "position": {"balls": {"blue": "A1", "red": "A2"}, "hole": "A3"}},
            "size must be",
        ),
        ({"rules": {"par": 21}}, "par must be"),
        ({"rules": {"margin": True}}, "margin must be"),
        ({"rules": {"sinking": "soft"}}, "exact or rolling"),
        ({"rules": {"wind": 1}}, "unknown house rule"),
        ({"rules": {"cards": {"no": -1}}}, "0 or more"),
        ({"rules": {"cards": {"no": 7}}}, "at most 6 NOs"),
        ({"rules": {"cards": {"bunker": 9}}}, "at most 8 bunkers"),
        ({"rules": {"cards": {"portal": 1}}}, "0 or 2 portals"),
        ({"rules": {"cards": {"club1": 171}}}, "20 to 200"),
        ({"rules": {"cards": {"club1": 0, "club2": 0, "club3": 5}}}, "6 black clubs"),
    ],
)
def test_an_unplayable_scenario_names_its_cause(given, cause):
    with pytest.raises(SetupError, match=re.escape(cause)):
        play_scenario({"players": 2} | given)


def corruptions(value, wrong):
    """Copies of `value`, each with one part replaced by `wrong`."""
    yield wrong
    if isinstance(value, dict):
        for key in value:
            yield from (value | {key: part} for part in corruptions(value[key], wrong))
    elif isinstance(value, list):
        yield from ([part, *value[1:]] for part in corruptions(value[0], wrong))


@pytest.mark.parametrize("wrong", [None, True, 1.5, -1, 10**90, [[]], {"x": {}}])
def test_a_wrong_value_anywhere_is_a_setup_error(wrong):
    scenario = {
        "players": 2,
        "rules": {"par": 3, "sinking": "exact", "cards": {"no": 3}},
        "deck": ["no"],
        "discard": ["no"],
        "hands": {"blue": ["club1"]},
        "size": [5, 5],
        "position": {
            "balls": {"blue": "A1", "red": "A2"},
            "hole": "A3",
            "bunkers": ["B1"],
            "portals": ["B2"],
        },
        "moves": ["timeout"],
    }
    assert play_scenario(scenario)["refused"] == []
    for corrupt in corruptions(scenario, wrong):
        with pytest.raises(SetupError):
            play_scenario(corrupt)
