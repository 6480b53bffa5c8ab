import pytest

from golf.rules.decide import decide
from golf.rules.errors import Why
from golf.rules.events import GameStopped
from golf.rules.moves import Stop, StopReason
from tests.rules.positions import Game

NEAR_THE_HOLE = {"balls": {"blue": "D7"}}


def test_a_third_black_card_is_refused_even_if_one_was_cancelled():
    game = Game("blue: club 1 up", "red: no", "blue: pass", blue="club1 club1 club1", red="no")
    game.play("blue: club 1 up")
    assert game.refusal("blue: club 1 up") == Why.TWO_BLACKS_PLAYED


def test_orange_cards_neither_count_as_black_nor_bar_a_discard():
    game = Game("blue: orange hole up", blue="orange_hole_up club1 club2", deck=["no"] * 3)
    game.play("blue: discard club 2, club 1")
    assert (game["turn"], game["hands"]["blue"]) == ("blue", ["no", "no"])
    assert game["hands"]["red"] == ["club2", "no"]
    assert game["deck"] == ["club1"]


@pytest.mark.parametrize(
    ("moves", "move", "why"),
    [
        ([], "red: club 1 up", Why.NOT_YOUR_TURN),
        ([], "red: end", Why.NOT_YOUR_TURN),
        ([], "blue: club 3 up", Why.CARD_NOT_HELD),
        ([], "blue: discard no, no", Why.CARD_NOT_HELD),
        ([], "blue: no", Why.NOTHING_TO_CANCEL),
        ([], "blue: pass", Why.NOT_WAITED_FOR),
        ([], "pink: resign", Why.NOT_PLAYING),
        (["blue: club 1 up"], "blue: club 1 up", Why.WINDOW_OPEN),
        (["blue: club 1 up"], "blue: end", Why.WINDOW_OPEN),
        (["blue: club 1 up"], "blue: discard no", Why.WINDOW_OPEN),
        (["blue: club 1 up"], "blue: orange hole up", Why.OWN_WINDOW),
        (["blue: club 1 up"], "blue: pass", Why.NOT_WAITED_FOR),
        (["blue: club 1 up", "red: pass"], "red: pass", Why.NOT_WAITED_FOR),
        (["blue: club 1 up", "timeout"], "blue: discard no", Why.DISCARD_AFTER_BLACK),
        (["red: resign"], "red: resign", Why.NOT_PLAYING),
        (["red: resign", "yellow: resign"], "timeout", Why.GAME_OVER),
    ],
)
def test_a_refusal_gives_its_reason(moves, move, why):
    game = Game(*moves, blue="club1 club1 no orange_hole_up", red="club1", yellow="club1")
    assert game.refusal(move) == why


@pytest.mark.parametrize(("refill", "drawn"), [(2, ["club2"]), (3, ["club2", "club3"])])
@pytest.mark.parametrize("move", ["blue: end", "timeout"])
def test_the_player_draws_when_the_turn_ends(move, refill, drawn):
    deck = ["club2", "club3", "no"]
    game = Game(move, blue="club1", red="no", deck=deck, rules={"refill": refill})
    assert game["hands"] == {"blue": ["club1", *drawn], "red": ["no"]}
    assert game["turn"] == "red"


@pytest.mark.parametrize(("recycle", "left"), [("flip", "club1"), ("shuffle", "club2")])
def test_an_empty_deck_is_made_again_from_the_pile(recycle, left):
    game = Game(
        blue="club1", red="no", deck=[], discard=["club2", "no"], rules={"recycle": recycle}
    )
    game.play("blue: discard club 1")
    assert (game["deck"], game["discard"]) == ([left], [])


def test_an_empty_hand_ends_the_turn_only_once_the_window_closes():
    game = Game("blue: club 1 up", blue="club1", red="no")
    assert (game["turn"], game["hands"]["blue"]) == ("blue", [])
    game.play("red: pass")
    assert (game["turn"], game["hands"]["blue"]) == ("red", ["club1", "club1"])


def test_turns_stop_ending_by_themselves_when_no_card_is_left():
    game = Game("blue: club 1 up", blue="club1", deck=[])
    assert game["turn"] == "red"
    assert game.play("red: end")["turn"] == "blue"


def test_a_window_waits_for_every_other_player_who_holds_any_card():
    game = Game("blue: club 1 up", blue="club1 no", red="club1", yellow="", purple="no")
    assert game["waiting"] == ["red", "purple"]


def test_a_player_who_passed_may_respond_and_everyone_is_asked_again():
    game = Game("blue: club 1 up", "red: pass", blue="club1 no", red="no no", yellow="club1")
    assert game.play("red: no")["waiting"] == ["blue", "yellow"]


def test_no_may_cancel_ones_own_card_or_one_from_an_earlier_turn():
    game = Game("blue: club 1 up", "blue: no", blue="club1 no no", red="club1")
    assert game["balls"]["blue"] == "C3"
    game.play("timeout", "blue: end", "red: discard club 1", "blue: no")
    assert game["balls"]["blue"] == "C4"
    assert game["table"] == ["club1", "no", "no"]


@pytest.mark.parametrize(
    ("nos", "bunkers", "pile"),
    [(0, ["A1"], []), (1, [], ["bunker", "no"]), (2, ["A1"], ["no", "no"])],
)
def test_the_next_card_clears_the_table_except_a_tile_that_stands(nos, bunkers, pile):
    game = Game("blue: bunker A1", *["red: no"] * nos, blue="bunker club1", red="no no club1")
    game.play("timeout", "blue: club 1 up")
    assert (game["bunkers"], game["discard"], game["table"]) == (bunkers, pile, ["club1"])


@pytest.mark.parametrize("closing", ["red: pass", "timeout", "red: resign"])
def test_a_sunk_ball_wins_when_the_window_closes(closing):
    game = Game(blue="club1", red="no", yellow="", position=NEAR_THE_HOLE)
    assert game.play("blue: club 1 up")["winner"] is None
    game.play(closing)
    assert (game["winner"], game["turn"], game["waiting"]) == ("blue", None, [])


@pytest.mark.parametrize("answer", ["no", "orange hole up", "orange club blue left"])
def test_any_orange_card_can_undo_a_sink(answer):
    game = Game(blue="club1 club1", red="no orange_hole_up orange_club", position=NEAR_THE_HOLE)
    assert game.play("blue: club 1 up", f"red: {answer}", "timeout")["winner"] is None


def test_with_no_only_nothing_else_answers_a_sink():
    rules = {"last_chance": "no_only"}
    game = Game(blue="club1 club1", red="no orange_hole_up", position=NEAR_THE_HOLE, rules=rules)
    assert game.play("blue: club 1 up").refusal("red: orange hole up") == Why.ONLY_NO
    assert game.play("red: no").state.board.sunk is None


def test_a_resigned_turn_passes_with_no_draw_once_the_window_closes():
    game = Game(
        blue="club1 no", red="no no", yellow="club1", deck=["club3"], position=NEAR_THE_HOLE
    )
    game.play("blue: club 1 up", "blue: resign", "red: no")
    assert (game["turn"], list(game["balls"])) == ("blue", ["red", "yellow"])
    game.play("yellow: pass")
    assert (game["turn"], game["winner"], game["deck"]) == ("red", None, ["club3"])
    assert game["discard"] == []


def test_the_last_player_wins_at_once_even_in_a_window():
    assert Game("blue: club 1 up", "blue: resign", blue="club1", red="no")["winner"] == "red"


def test_only_turns_that_time_out_with_no_move_count_as_missed():
    game = Game("timeout", "timeout", "timeout", blue="club1 club1", red="club1 club1")
    assert game.state.missed == {"blue": 2, "red": 1}
    game.play("red: club 1 up", "timeout", "timeout")
    assert game.state.missed == {"blue": 2}
    assert game.play("blue: end").state.missed == {}


def test_a_pass_keeps_the_prompt_until_it_closes_the_window():
    game = Game("blue: club 1 up", blue="club1 no", red="no", yellow="no")
    prompt = game.state.prompt
    assert game.play("red: pass").state.prompt == prompt
    assert game.play("yellow: pass").state.prompt != prompt


def test_a_stopped_game_is_over_with_no_winner():
    game = Game("blue: club 1 up", blue="club1", red="no", position=NEAR_THE_HOLE)
    game.log += decide(game.state, Stop(StopReason.ABANDONED))
    assert game.log[-1] == GameStopped(StopReason.ABANDONED)
    assert (game["winner"], game.refusal("red: no")) == (None, Why.GAME_OVER)
