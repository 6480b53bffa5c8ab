from xml.etree import ElementTree

from golf.picture import Scene, svg, text_board
from golf.picture.geometry import EMBLEMS, Point, trail
from golf.rules.grid import COLOURS
from golf.rules.legal import try_move
from golf.rules.notation import read_move
from golf.rules.scenario import read_setup
from golf.rules.state import begin
from golf.rules.view import view


def after(move, **position):
    """Blue's move on a bare course of 5 by 4."""
    position = {"balls": {"blue": "A1", "red": "E1"}, "hole": "C4"} | position
    hands = {"blue": ["club3", "hole_up"]}
    setup = read_setup({"players": 2, "size": [5, 4], "hands": hands, "position": position})
    option = try_move(view(begin(setup), COLOURS[0]), read_move(move))
    return Scene(setup.course, option.board, option.legs)


def test_the_text_board_shows_tiles_the_trail_and_a_ball_in_a_bunker():
    scene = after("club 3 up", bunkers=["A3", "D2"], portals=["B2"])
    assert text_board(scene).splitlines() == [
        " 4  .  .  O  .  .",
        " 3 [B] .  .  .  .",
        " 2  *  @  .  #  .",
        " 1  *  .  .  .  R",
        "    A  B  C  D  E",
    ]


def test_the_text_board_shows_a_sunk_ball():
    assert text_board(after("club 3 up", hole="A4")).startswith(" 4 (B) .")


def test_a_trail_breaks_between_portals():
    scene = after("club 3 right", portals=["B1", "A3"])
    marks = trail(scene.course, scene.legs[0])
    assert marks.runs == (((20, 140), (60, 140)), ((20, 60), (140, 60)))
    assert marks.jumps == (((60, 140), (20, 60)),)


def test_a_fall_is_marked_at_the_edge_and_leads_back_to_the_start():
    scene = after("hole up")
    marks = trail(scene.course, scene.legs[0])
    assert marks.fall == Point(100, 0)
    assert marks.jumps == (((100, 0), (100, 20)),)


def test_a_strike_is_marked_between_the_balls():
    scene = after("club 3 right", balls={"blue": "A1", "red": "C1"})
    assert [trail(scene.course, leg).strike for leg in scene.legs] == [Point(80, 140), None]


def test_the_svg_names_each_piece_and_its_cell():
    root = ElementTree.fromstring(svg(after("club 3 up")))
    pieces = {g.get("data-piece"): g.get("data-cell") for g in root.findall("*[@data-piece]")}
    assert pieces == {"blue": "A4", "red": "E1", "hole": "C4"}
    assert root.find("*[@data-leg='blue']").get("data-path") == "A2 A3 A4"


def test_a_label_stays_text():
    label = '"><script>&'
    assert ElementTree.fromstring(svg(after("end"), label=label)).get("aria-label") == label


def test_only_a_full_size_board_has_letters_and_numbers():
    scene = after("end")
    assert "".join(ElementTree.fromstring(svg(scene)).itertext()) == "ABCDE1234"
    assert "".join(ElementTree.fromstring(svg(scene, small=True)).itertext()) == ""


def test_every_ball_has_its_own_emblem():
    assert len({EMBLEMS[colour] for colour in COLOURS}) == len(COLOURS)
