from tests.support.one_shot import ANA, start_game
from tests.support.replying import mail_to
from tests.support.visitor import Player
from tests.support.waiting import wait_for


def test_serve_plays_a_reply_from_the_mailbox(installation, dovecot):
    installation.env["IMAP_URL"] = f"imap://golf:secret@127.0.0.1:{dovecot.port}"
    installation.serve()
    start_game(installation)
    ana = Player(installation.link(ANA))
    dovecot.put(mail_to(installation.mail(ANA)[-1]["Reply-To"], "club 1 up"))
    # The window that follows can only time out after a further poll.
    assert wait_for(lambda: ana.view()["winner"], "the game to end") == "blue"
