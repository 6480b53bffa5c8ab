import pytest

from golf.rules.errors import Why
from golf.rules.notation import read_move
from tests.rules.positions import Game, drawn


def holding(move, picture, **rules):
    return Game(blue=read_move(move).card, red="club1", rules=rules, **drawn(picture))


def cases(table):
    """Each case is `name: (picture, move, picture afterwards)`."""
    return pytest.mark.parametrize(("before", "move", "after"), table.values(), ids=table)


def assert_moves(before, move, after, **rules):
    game = holding(move, before, **rules).play(f"blue: {move}")
    expected = drawn(after)["position"]
    assert game["balls"] == expected["balls"]
    assert game["hole"] == expected["hole"]


@cases(
    {
        "open ground": ("b...Or", "club 3 right", "...bOr"),
        "up raises the row": ("..O/..r/b..", "club 2 up", "b.O/..r/..."),
        "over the hole": ("bO..r", "club 2 right", ".Ob.r"),
        "into a bunker": ("b#..Or", "club 3 right", ".B..Or"),
        "out of a bunker": ("B...Or", "club 3 right", "#.b.Or"),
        "strike hands on the blocked step": ("b.r...O", "club 3 right", ".b..r.O"),
        "chain": ("br.y..O", "club 3 right", "b.r..yO"),
        "struck in a bunker": ("bR...O", "club 3 right", "b#.r.O"),
        "struck in a bunker by a last step": ("b.R..O", "club 2 right", ".bR..O"),
        "each bunker takes a step": ("bRY..O", "club 3 right", "bR#y.O"),
        "portal pair is one step": ("b@.@..rO", "club 2 right", ".@.@.brO"),
        "lone portal": ("b@..rO", "club 1 right", ".@b.rO"),
        "strike through portals": ("b@.@r..O", "club 2 right", "b@.@..rO"),
        "loop back to its own cell": ("@b@.rO", "club 3 right", "@b@.rO"),
        "ring ends the shot": ("@br@.O", "club 3 right", "@br@.O"),
        "ring with a gap goes on": ("@b.r@O", "club 3 right", "@r.b@O"),
        "fall returns to the tee": ("Or.b.", "club 2 right", "Or.b."),
        "orange club on a rival": ("b.ry.O", "orange club red right", "b.r.yO"),
    }
)
def test_a_shot(before, move, after):
    assert_moves(before, move, after)


@cases(
    {
        "turns": ("...O/b..r", "finger up right right", "..bO/...r"),
        "goes on after a strike": ("...O/br..", "finger right right up", ".b.O/..r."),
        "cannot shift a ball in a bunker": ("...O/bR..", "finger right up", "b..O/.R.."),
        "two full steps from a bunker": ("B..Or", "finger right right", "#.bOr"),
        "ends in a bunker": ("b#..Or", "finger right right right", ".B..Or"),
        "ends after its own fall": ("b..Or", "finger left right right", "b..Or"),
        "goes on after another's fall": ("O../.br", "finger right left", "O../b.r"),
        "ends when portals return it to its bunker": ("..Or/@B@.", "finger right up", "..Or/@B@."),
    }
)
def test_the_finger(before, move, after):
    assert_moves(before, move, after)


@cases(
    {
        "over a ball": ("Ob.r", "hole right", ".bOr"),
        "over a bunker": ("O#.br", "hole right", ".#Obr"),
        "short of a bunker": ("O.#br", "hole right", ".O#br"),
        "through portals": ("O@b@..r", "hole right", ".@b@.Or"),
        "falls on its second step": ("brO.", "hole right", "brO."),
        "falls beyond a bunker": ("brO#", "hole right", "brO#"),
        "orange moves one": ("O..br", "orange hole right", ".O.br"),
    }
)
def test_the_hole(before, move, after):
    assert_moves(before, move, after)


@pytest.mark.parametrize(
    ("picture", "move", "sinking", "sunk"),
    [
        ("b.O.r", "club 2 right", "exact", "blue"),
        ("b.O.r", "club 3 right", "exact", None),
        ("b.O.r", "club 3 right", "rolling", "blue"),
        ("brO..", "club 3 right", "rolling", "red"),
        ("bO..r", "finger right right", "exact", "blue"),
        ("O.r.b", "hole right", "exact", "red"),
        ("Or..b", "hole right", "exact", None),
        ("Or..b", "hole right", "rolling", "red"),
        ("OR..b", "hole right", "rolling", None),
        ("b..Or", "hole right", "rolling", "red"),
    ],
)
def test_what_sinks_a_ball(picture, move, sinking, sunk):
    assert holding(move, picture, sinking=sinking).play(f"blue: {move}").state.board.sunk == sunk


@pytest.mark.parametrize(
    ("picture", "move", "why"),
    [
        ("B..Or", "club 1 right", Why.STUCK_IN_BUNKER),
        ("b..OR", "orange club red left", Why.STUCK_IN_BUNKER),
        ("b..Or", "orange club pink left", Why.NO_SUCH_BALL),
        ("B..Or", "finger right right right", Why.FINGER_TOO_LONG),
        ("O##br", "hole right", Why.HOLE_BLOCKED),
        ("O#.br", "orange hole right", Why.HOLE_BLOCKED),
        ("bO#@r.", "bunker A1", Why.CELL_TAKEN),
        ("bO#@r.", "bunker B1", Why.CELL_TAKEN),
        ("bO#@r.", "portal C1", Why.CELL_TAKEN),
        ("bO#@r.", "bunker D1", Why.CELL_TAKEN),
        ("bO#@r.", "bunker F2", Why.OFF_COURSE),
        ("bO@@r.", "portal F1", Why.THIRD_PORTAL),
    ],
)
def test_a_card_that_cannot_take_effect_is_refused(picture, move, why):
    assert holding(move, picture).refusal(f"blue: {move}") == why


def test_no_tile_goes_on_a_par_card():
    assert Game(blue="bunker").refusal("blue: bunker D5") == Why.CELL_TAKEN


@pytest.mark.parametrize(
    ("red", "others", "returns_to"),
    [
        ("G9", {}, "C3"),
        ("G9", {"bunkers": ["C3"]}, "C3"),
        ("G9", {"hole": "C3"}, "C3"),
        ("G9", {"portals": ["C3"]}, "C2"),
        ("C3", {"hole": "C2"}, "B3"),
        ("C3", {"portals": ["C2", "B3"]}, "D3"),
    ],
)
def test_a_fallen_ball_takes_its_tee_or_the_nearest_cell_that_does_not_sink(
    red, others, returns_to
):
    position = {"balls": {"blue": "A9", "red": red}} | others
    assert Game("blue: club 1 left", blue="club1", position=position)["balls"]["blue"] == returns_to


@pytest.mark.parametrize(
    ("others", "returns_to"),
    [
        ({"balls": {"red": "D8"}}, "D8"),
        ({"portals": ["D8"]}, "D7"),
        ({"bunkers": ["D8", "C8"], "balls": {"red": "D7"}}, "E8"),
    ],
)
def test_a_fallen_hole_takes_its_start_or_the_nearest_cell_that_does_not_sink(others, returns_to):
    game = Game("blue: hole up", blue="hole_up", position={"hole": "A10"} | others)
    assert game["hole"] == returns_to
