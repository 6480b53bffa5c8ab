"""A Chaotic Golf bot that needs only HTTP and Python's standard library.

    SITE=http://localhost:8000 TOKEN=golf_… python example_bot.py [GAME]

With no game's id, it starts a game against the easy bot. With one, TOKEN can be a seat's key.
"""

import json
import os
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

POLL_SECONDS = 5


class Client:
    def __init__(self, site, token):
        self.root, self.token = f"{site.rstrip('/')}/api/v1/", token

    def call(self, path, body=None, etag=None):
        """POST if there is a body. Gives the status, the JSON and the ETag."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        if etag:
            headers["If-None-Match"] = etag
        request = Request(self.root + path, body and json.dumps(body).encode(), headers)
        while True:
            try:
                response = urlopen(request, timeout=60)
            except HTTPError as error:
                response = error
            with response:
                status, content = response.status, response.read()
            if status == 429:
                time.sleep(int(response.headers["Retry-After"]))
            elif status < 400 or status == 409:
                return status, json.loads(content or "null"), response.headers["ETag"]
            else:
                sys.exit(f"{status}: {content.decode()}")


def distance(a, b):
    """Between two cells, such as C3 and D8."""
    return abs(ord(a[0]) - ord(b[0])) + abs(int(a[1:]) - int(b[1:]))


def choose(view):
    """Win, or stop a rival's win, or get closer to the hole. Failing that, swap cards."""
    me = view["you"]

    def worth(outcome):
        move = outcome["move"]
        if outcome["sunk"]:
            return (100 if outcome["sunk"] == me else -100), move == "pass"
        idle = move in ("pass", "end") or move.startswith("discard")
        # Of equally close moves, keep the cards, or else swap as many as possible.
        return -distance(outcome["balls"][me], outcome["hole"]), idle and len(move)

    return max((o for o in view["outcomes"] if o["move"] != "resign"), key=worth)["move"]


def play(client, game):
    """Play until the game is over, and give its last view."""
    etag = None
    while True:
        status, view, etag = client.call(f"games/{game}/?outcomes=true", etag=etag)
        while status != 304 and view["asked"]:
            move = {"move": choose(view), "prompt": view["prompt"]}
            status, view, _ = client.call(f"games/{game}/moves/?outcomes=true", move)
            if status == 409:  # someone was quicker: look again, and choose afresh
                status, view, etag = client.call(f"games/{game}/?outcomes=true")
            else:
                print(move["move"])
        if status != 304 and view["status"] != "running":
            return view
        time.sleep(POLL_SECONDS)


def main():
    client = Client(os.environ["SITE"], os.environ["TOKEN"])
    game = sys.argv[1] if sys.argv[1:] else client.call("games/", {"bots": ["easy"]})[1]["id"]
    view = play(client, game)
    print(f"I was {view['you']}. The winner is {view['winner'] or 'nobody'}.")


if __name__ == "__main__":
    main()
