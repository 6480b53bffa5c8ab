from django.urls import URLPattern, include, path, re_path

from golf.web import copies, replay

GAME = r"^games/(?P<game_id>[a-z0-9]{12})/"

_viewer: list[URLPattern] = [
    path("", replay.viewer, name="replay"),
    path("<int:step>/", replay.viewer, name="replay-step"),
    path("<int:step>/practise/", replay.practise, name="replay-practise"),
    path("export/", replay.export, name="replay-export"),
    path("share/", replay.share, name="replay-share"),
]

urlpatterns = [
    path("play/<str:key>/replay/", include(_viewer)),
    re_path(GAME + "replay/", include(_viewer)),
    path("replay/<str:shared>/", include(_viewer)),
    path("games/upload/", copies.upload, name="upload"),
    re_path(GAME + "practice/$", copies.practice, name="practice"),
    re_path(GAME + "practice/(?P<colour>[a-z]+)/$", copies.practice, name="practice-seat"),
]
