"""A sight as JSON."""

from golf.rules.codec import Json, board_json, course_json, names
from golf.rules.legal import options
from golf.rules.notation import write_move
from golf.sight import Sight


def sight_json(sight: Sight) -> Json:
    view = sight.view
    return {
        "id": sight.game.id,
        "you": view.you,
        "hand": names(view.hand),
        "prompt": sight.prompt,
        "asked": view.asked,
        "legal": [write_move(option.move) for option in options(view)],
        **board_json(view.board),
        "table": names(played.play.card for played in view.table),
        "discard": names(view.discard),
        "turn": view.turn,
        "winner": view.winner,
        "stopped": view.stopped,
        "window_open": view.window_open,
        "deadline": sight.deadline,
        "plan": sight.seat.plan if sight.seat else "",
        "dropped": sight.seat.dropped if sight.seat else "",
        "step": sight.game.step,
        "hand_sizes": view.hand_sizes,
        "deck_size": view.deck_size,
        "course": course_json(view.course),
        "rules": view.rules.as_json(),
    }
