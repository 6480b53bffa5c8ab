from django.urls import path

from golf.web import seat, seat_live

urlpatterns = [
    path("play/<str:key>/", seat.page, name="seat"),
    path("play/<str:key>/move/", seat.move, name="seat-move"),
    path("play/<str:key>/ask/", seat.ask, name="seat-ask"),
    path("play/<str:key>/cancel-plan/", seat.cancel_plan, name="seat-cancel-plan"),
    path("play/<str:key>/take-back/", seat.take_back, name="seat-take-back"),
    path("play/<str:key>/pause/", seat.pause, name="seat-pause"),
    path("play/<str:key>/version/", seat_live.poll, name="seat-version"),
    path("play/<str:key>/aim/", seat_live.aim, name="seat-aim"),
]
