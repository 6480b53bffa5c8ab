from django.urls import path

from golf.web import seat

urlpatterns = [
    path("play/<str:key>/", seat.page, name="seat"),
    path("play/<str:key>/move/", seat.move, name="seat-move"),
    path("play/<str:key>/ask/", seat.ask, name="seat-ask"),
]
