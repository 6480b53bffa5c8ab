from django.urls import path

from golf.api import games

urlpatterns = [
    path("games/<str:game_id>/", games.GameView.as_view(), name="api-game"),
    path("games/<str:game_id>/moves/", games.MovesView.as_view(), name="api-moves"),
    path("games/<str:game_id>/export/", games.ExportView.as_view(), name="api-export"),
]
