from django.urls import include, path

from golf.web import front, health, mailbox, metrics

urlpatterns = [
    path("", front.front, name="front"),
    path("", include("golf.web.seat_urls")),
    path("", include("golf.web.lobby_urls")),
    path("", include("golf.web.table_urls")),
    path("", include("golf.web.replay_urls")),
    path("", include("golf.web.notices_urls")),
    path("bots/", front.play_bots, name="play-bots"),
    path("healthz", health.healthz, name="healthz"),
    path("healthz/", health.healthz),
    path("metrics", metrics.metrics, name="metrics"),
    path("mailbox/", mailbox.mailbox, name="mailbox"),
    path("mailbox/<slug:name>/", mailbox.letter, name="letter"),
    path("mailbox/<slug:name>/html/", mailbox.letter_html, name="letter-html"),
    path("mailbox/<slug:name>/reply/", mailbox.reply, name="letter-reply"),
]
