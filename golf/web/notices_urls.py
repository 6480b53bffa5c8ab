from django.urls import path, re_path

from golf.web import notices, notices_app, notices_settings

urlpatterns = [
    path("notices/", notices.notices, name="notices"),
    re_path(r"^games/(?P<game_id>[a-z0-9]{12})/open/$", notices.open_game, name="open-game"),
    path("play/<str:key>/here/", notices.here, name="seat-here"),
    path("account/notifications/", notices_settings.notifications, name="notifications"),
    path("service-worker.js", notices_app.service_worker, name="service-worker"),
    path("manifest.webmanifest", notices_app.manifest, name="manifest"),
]
