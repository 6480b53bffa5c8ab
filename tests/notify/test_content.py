import base64
import re
from html import unescape
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from django.utils import timezone, translation
from django.utils.html import strip_tags

from accounts.models import Person
from golf.models import Game, Notice, Via
from golf.notify.content import Brief, digest_mail, game_mail
from golf.notify.layout import MASTHEAD, render_parts
from golf.rules.cards import Card
from golf.rules.legal import options, try_move
from golf.rules.notation import read_move, read_moves, write_move
from golf.rules.plan import walk
from tests.support.browser import PHONE, check_quality
from tests.support.games import start

HANDS = {"blue": ["club3", "finger", "bunker"], "red": ["no", "orange_club", "orange_hole_up"]}
NEAR = {"balls": {"blue": "D5"}}
pytestmark = pytest.mark.usefixtures("clock")


def mail_to(match, colour, kind="turn", **brief):
    return game_mail(match.look(colour), Brief(kind, **brief))


def read(html):
    """The words that a reader sees."""
    return " ".join(unescape(strip_tags(html.partition("<body")[2].partition(">")[2])).split())


def both(mail):
    return " ".join(mail.text.split()), read(mail.html)


def links(html):
    return [unescape(link) for link in re.findall(r'href="([^"]+)"', html)]


def offered(mail):
    queries = (parse_qs(urlsplit(link).query) for link in links(mail.html))
    return [query["move"][0] for query in queries if "move" in query]


def test_a_prompt_has_the_board_the_hand_and_the_deadline_in_the_readers_zone():
    match = start(2, hands=HANDS)
    with timezone.override("Asia/Tokyo"):
        mail = mail_to(match, "blue", talk=[("Ana", "Good luck")], unsubscribe="https://a.test/u")
    assert mail.subject == f"{match.game.name}: It is your turn."
    ((name, image),) = mail.images.items()
    assert image.startswith(b"\x89PNG")
    assert f'src="cid:{name}" alt="The hole is on D8. The blue ball is on C3.' in mail.html
    assert " 3  .  .  B  .  R  .  ." in mail.text
    assert "O = the hole" in mail.text
    for part in both(mail):
        assert "at 21:00 JST" in part
        assert "Ana: Good luck" in part
        assert all(card in part.lower() for card in ("club 3", "finger", "bunker"))
    assert "https://a.test/u" in links(mail.html)
    assert "https://a.test/u" in mail.text


@pytest.mark.parametrize("kind", Notice.Kind.values)
def test_the_masthead_comes_first_and_the_seats_link_is_the_first_address(kind):
    Person.objects.at("blue@example.com", name="http://example.com/x")
    match = start(2, hands=HANDS)
    mail = mail_to(match, "red", kind, lead=["See http://example.com"], talk=[("A", "http://a.b")])
    assert mail.text.startswith(f"{MASTHEAD}\n")
    assert read(mail.html).startswith(MASTHEAD)
    assert re.search(r"https?://\S+", mail.text)[0] == match.seat("red").link


def test_a_letter_begins_with_the_masthead():
    context = {"subject": "Hello", "paragraphs": ["<b>One</b>"], "button": ("Go", "https://a.test")}
    text, html = render_parts("letter", context)
    assert text == f"{MASTHEAD}\n\n<b>One</b>\n\nGo:\nhttps://a.test\n"
    assert read(html) == f"{MASTHEAD} Hello <b>One</b> Go"


def test_buttons_put_winning_moves_first_and_say_where_each_shot_ends():
    match = start(2, hands=HANDS, position=NEAR)
    mail = mail_to(match, "blue")
    moves = offered(mail)
    assert set(moves[:2]) == {"finger up up up, end", "club 3 up, end"}
    assert set(moves[2:-1]) == {f"club 3 {way}, end" for way in ("down", "left", "right")}
    assert moves[-1] == "end"
    assert "Club 3 left, and end The blue ball goes from D5 to A5." in read(mail.html)


def test_a_button_opens_a_confirmation_and_plays_nothing(client):
    match = start(2, hands=HANDS)
    before = match.kinds()
    link = next(link for link in links(mail_to(match, "blue").html) if "club+3+up" in link)
    page = client.get(link).content.decode()
    assert 'value="club 3 up, end"' in page
    assert f"prompt={match.prompt}" in link
    assert match.kinds() == before


def test_a_shot_that_sinks_a_rival_carries_a_warning():
    match_without = start(2, hands=HANDS)
    match = start(2, hands={"blue": ["hole_down"], "red": ["no"]}, position={"hole": "E5"})
    for part in both(mail_to(match, "blue")):
        assert "The red ball is in the hole! Careful" in part
    assert "Careful" not in mail_to(match_without, "blue").text


def test_a_window_offers_pass_then_no_then_the_other_oranges():
    match = start(2, hands=HANDS, position=NEAR)
    match.play("blue: club 3 up")
    mail = mail_to(match, "red", "respond", replies=True)
    moves = offered(mail)
    assert moves[:2] == ["pass", "no"]
    assert {"orange hole up", "orange club blue left"} < set(moves)
    for move in moves:
        try_move(match.look("red").view, read_move(move))
    for part in both(mail):
        warning = "By mail, “pass” declines, and “no” plays your NO card."
        assert part.index(warning) < part.lower().index("reply")
        assert part.index(warning) < part.index("You have until")
        assert "A rival's ball stays in the hole." in part


@pytest.mark.parametrize(("language", "example"), [("en", "club 3"), ("es", "palo 3")])
def test_nothing_is_a_question_and_examples_are_in_the_readers_language(language, example):
    match = start(2, hands=HANDS)
    with translation.override(language):
        turn = mail_to(match, "blue", replies=True, list_legal=True)
        match.play("blue: club 3 up")
        window = mail_to(match, "red", "respond", replies=True, list_legal=True)
    assert f"“{example} " in turn.text
    assert f'<html lang="{language}">' in turn.html
    for mail in (turn, window):
        assert "?" not in mail.subject + re.sub(r"http\S+", "", mail.text) + read(mail.html)


def test_mail_that_cannot_be_answered_does_not_mention_replies():
    match = start(2, hands=HANDS)
    match.play("blue: club 3 up")
    for part in both(mail_to(match, "red", "respond")):
        assert not re.search("reply|by mail", part, re.IGNORECASE)


def test_legal_moves_are_listed_compactly():
    for part in both(mail_to(start(2, hands=HANDS), "blue", "answer", list_legal=True, short=True)):
        assert "club 3 up · club 3 down · club 3 left · club 3 right" in part
        assert "finger and 1 to 3 directions, such as “finger up " in part
        assert re.search(r"bunker and a free cell, such as “bunker [A-G]\d+”", part)
        assert part.count("finger up") == 1


def test_the_orange_club_is_listed_with_the_balls_that_it_can_move():
    match = start(2, hands=HANDS, position={"bunkers": ["C3"]})
    line = "orange club, a ball (red) and a direction, such as “orange club red up”"
    assert line in mail_to(match, "red", "answer", list_legal=True).text


def test_a_receipt_is_short():
    match = start(2, hands=HANDS)
    mail = mail_to(match, "blue", "answer", lead=["Got it."], headline="Done.", short=True)
    assert mail.subject.endswith(": Done.")
    assert links(mail.html) == [match.seat("blue").link]
    for part in both(mail):
        assert part.startswith(f"{MASTHEAD} Got it. Done. It is your turn.")
        assert "Your hand: bunker, club 3, finger." in part
        assert "dealt" not in part


def test_only_the_readers_own_standing_orders_are_marked():
    match = start(2, hands=HANDS)
    match.play("blue: club 3 up")
    match.play("red: no", via=Via.ORDER)
    assert "played NO. (Made by a standing order.)" in mail_to(match, "red").text
    assert "standing order" not in mail_to(match, "blue").text


def test_the_last_missed_turn_is_warned_of(clock):
    match = start(2, hands=HANDS)
    for _ in range(2):
        assert "Miss one more" not in mail_to(match, "blue").text
        clock.expire(match)
        match.play("red: end")
    assert all("Miss one more" in part for part in both(mail_to(match, "blue")))


def test_the_last_mail_says_who_won_and_offers_nothing():
    match = start(2, hands=HANDS, position=NEAR)
    match.play("blue: club 3 up", "red: pass")
    for colour in ("blue", "red"):
        mail = mail_to(match, colour, "over", replies=True)
        assert " won" in mail.subject
        assert offered(mail) == []
        assert "reply" not in mail.text.lower()


def test_twin_games_give_the_same_content():
    seen = []
    for hidden, deck in [(["no", "finger"], ["portal"] * 4), (["club2", "club2"], ["no"] * 4)]:
        match = start(2, hands={"blue": ["club3", "club1", "no"], "red": hidden}, deck=deck)
        Game.objects.filter(id=match.id).update(title="Twin")
        match.play("blue: club 3 up", "red: pass", "blue: end", "red: end")
        sight = match.look("blue")
        mail = game_mail(sight, Brief("turn", replies=True, list_legal=True))
        whole = repr([mail, digest_mail([(sight, "a@example.com")], "")])
        seen.append(whole.replace(sight.seat.key, "").replace(sight.prompt, ""))
    assert seen[0] == seen[1]


def test_users_text_stays_text():
    nasty = '<img src=x>"&{{ link }}'
    Person.objects.at("blue@example.com", name=nasty)
    match = start(2, hands=HANDS)
    Game.objects.filter(id=match.id).update(title=f"{nasty}\nBcc: a@example.com")
    game = mail_to(match, "red", lead=[nasty], talk=[(nasty, f"{nasty}\npass")])
    digest = digest_mail([(match.look("red"), "a@example.com")], "")
    assert "\n" not in game.subject
    assert "\npass" not in game.text
    for mail in (game, digest):
        assert "<img src=" not in mail.html
        assert all(nasty in part for part in both(mail))
        assert "&amp;" not in mail.text
        assert "&lt;" not in mail.text
    assert parse_qs(urlsplit(links(digest.html)[1]).query).keys() == {"subject"}


def test_the_digest_puts_waiting_games_first_each_with_a_link_and_a_mailto():
    idle, due = start(2, hands=HANDS), start(2, hands=HANDS)
    due.play("blue: club 3 up")
    games = [(idle.look("red"), ""), (due.look("red"), "play+abc@example.com")]
    mail = digest_mail(games, "https://a.test/u")
    assert mail.subject == "Your daily digest: 1 game is waiting for you"
    first, mailto, second, stop = links(mail.html)
    assert (first, second) == (due.seat("red").link, idle.seat("red").link)
    assert mailto.startswith("mailto:play+abc@example.com?subject=")
    assert all(link in mail.text for link in (first, mailto, second, stop))
    for part in both(mail):
        assert part.startswith(MASTHEAD)
        assert part.count("You have until") == 1
        assert "Last move: blue (blue) played club 3 up." in part
        assert "Your hand: NO, orange club, orange hole up." in part


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_mail_is_legible_on_a_phone_with_or_without_images(request, scheme):
    match = start(2, hands=HANDS, position=NEAR)
    Game.objects.filter(id=match.id).update(title="W" * 60)
    turn = mail_to(match, "blue", replies=True, lead=["Got it."], talk=[("Ana", "ha" * 100)])
    match.play("blue: club 3 up")
    window = mail_to(match, "red", "respond", replies=True)
    digest = digest_mail([(match.look("red"), "a@example.com")], "https://a.test/u")
    ((name, image),) = turn.images.items()
    shown = turn.html.replace(
        f"cid:{name}", f"data:image/png;base64,{base64.b64encode(image).decode()}"
    )
    # Only now: under Playwright's event loop, Django leaves the test's transaction.
    page = request.getfixturevalue("new_page")(PHONE, color_scheme=scheme)
    for html in (shown, window.html, digest.html):
        page.set_content(html)
        check_quality(page)


@pytest.mark.parametrize("seed", range(2))
def test_every_button_and_example_in_a_random_game_is_legal(seed):
    chance = Random(seed)
    deck = [card.value for card in Card] * 2
    chance.shuffle(deck)
    match = start(3, deck=deck)
    for _ in range(25):
        sights = [match.look(colour) for colour in ("blue", "red", "yellow")]
        sight = next((sight for sight in sights if sight.view.asked), None)
        if sight is None:
            break
        mail = game_mail(sight, Brief("turn", replies=True, list_legal=True))
        examples = re.findall("such as “(.+?)”", mail.text)
        assert offered(mail)
        assert examples
        for move in offered(mail) + examples:
            walk(sight.view, read_moves(move))
        match.play(f"{sight.view.you}: {write_move(chance.choice(options(sight.view)[:-1]).move)}")
