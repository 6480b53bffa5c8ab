from django.urls import path

from golf.web import invitation, lobby, unsubscribe

urlpatterns = [
    path("games/new/", lobby.new_game, name="new-game"),
    path("games/new/course/", lobby.course_preview, name="course-preview"),
    path("lobby/", lobby.lobby, name="lobby"),
    path("join/<str:join_key>/", lobby.join, name="join"),
    path("play/<str:key>/answer/", invitation.answer, name="answer"),
    path("play/<str:key>/rematch/", invitation.rematch, name="rematch"),
    path("no-invitations/<str:token>/", invitation.refuse_all, name="refuse-invitations"),
    path("unsubscribe/<str:token>/", unsubscribe.unsubscribe, name="unsubscribe"),
]
