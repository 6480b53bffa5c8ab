from django.test import Client
from playwright.sync_api import expect

from accounts.models import Person
from golf.models import Invitation


def accept(address):
    key = Invitation.objects.get(person__email=address).key
    Client().post(f"/play/{key}/answer/", {"answer": "accept"})
    return f"/play/{key}/"


def test_the_room_reloads_for_news_but_not_over_someone_who_is_leaving(site, new_page):
    host = Client()
    host.force_login(Person.objects.at("host@example.com"))
    host.post("/games/new/", {"players": "a@example.com, b@example.com, c@example.com"})
    room = site + accept("a@example.com")
    page = new_page()
    page.clock.install()
    page.goto(room)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3600)
    page.evaluate("document.body.id = 'as-loaded'; dispatchEvent(new Event('beforeunload'))")
    accept("b@example.com")

    for _poll in range(3):
        with page.expect_response(room) as polled:
            page.clock.run_for(2000)
        polled.value.finished()
    expect(page.locator("#as-loaded")).to_have_count(1)

    page.clock.fast_forward(10_000)
    expect(page.locator("#as-loaded")).to_have_count(0)
