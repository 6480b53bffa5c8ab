from django.utils.html import escape

from golf import words
from golf.rules.cards import Card
from golf.web.diagrams import diagrams


def test_the_guide_shows_every_card_and_diagram_and_the_designer(client, db):
    text = client.get("/how-to-play/").text
    assert [card for card in Card if escape(words.card_help(card)) not in text] == []
    assert text.count('class="panel diagram"') == len(diagrams())
    assert "Antonio10bc designed" in text


def test_the_diagrams_show_what_their_captions_say():
    boards = {name: diagram.scene.board for name, diagram in diagrams().items()}
    sunk = {name for name, board in boards.items() if board.sunk}
    assert sunk == {"sink", "fetch", "finger", "portal", "no_no"}
    blue = {name: str(board.balls["blue"]) for name, board in boards.items()}
    ends = {"overshoot": "D2", "strike": "B2", "fall": "A2", "sand": "C2", "escape": "C2"}
    assert {name: blue[name] for name in ends} == ends
    assert str(boards["strike"].balls["red"]) == "E2"
    assert str(boards["leap"].hole) == "B2"
    assert diagrams()["fall"].scene.legs[-1].fell
