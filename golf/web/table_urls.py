from django.urls import path, re_path

from golf.web import dashboard, guide, table, watch

urlpatterns = [
    path("games/", dashboard.dashboard, name="dashboard"),
    path("games/next/", dashboard.next_game, name="next-game"),
    re_path(r"^games/(?P<game_id>[a-z0-9]{12})/$", watch.watch, name="watch"),
    path("how-to-play/", guide.how_to_play, name="how-to-play"),
    path("link-replaced/", table.link_replaced, name="link-replaced"),
    path("play/<str:key>/talk/", table.say, name="seat-talk"),
    path("play/<str:key>/link/", table.replace_link, name="seat-link"),
]
