import pytest

from golf.rules.errors import Refusal, Why
from golf.rules.notation import read_move, write_move


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Club3 UP", "club 3 up"),
        (" club\u00a02\tleft. ", "club 2 left"),
        ("finger up, left, left", "finger up left left"),
        ("hole_down", "hole down"),
        ("bunker d9", "bunker D9"),
        ("portal Ｂ１０", "portal B10"),
        ("Orange Club Red Left", "orange club red left"),
        ("orange_hole_up", "orange hole up"),
        ("NO!", "no"),
        ("¡NO!", "no"),
        ("Pass", "pass"),
        ("end\r\n", "end"),
        ("RESIGN", "resign"),
        ("discard no,club1 , orange hole up", "discard no, club 1, orange hole up"),
    ],
)
def test_a_move_as_typed_is_the_move_as_written(typed, written):
    assert write_move(read_move(typed)) == written
    assert read_move(written) == read_move(typed)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "club 4 up",
        "club 2",
        "club 2 up up",
        "club 1 north",
        "finger",
        "finger up up up up",
        "hole",
        "hole up up",
        "bunker 9D",
        "orange club left",
        "orange club green left",
        "no no",
        "discard",
        "discard club 1 up",
        "pass the salt",
        "timeout",
        "discard" + " no" * 200,
    ],
)
def test_anything_else_is_unreadable(text):
    with pytest.raises(Refusal) as refused:
        read_move(text)
    assert refused.value.why == Why.UNREADABLE_MOVE
