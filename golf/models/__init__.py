from golf.models.event import Event, Via
from golf.models.game import Game, Seat
from golf.models.heartbeat import Heartbeat
from golf.models.notice import Notice
from golf.models.pace import PACES, Pace

__all__ = ["PACES", "Event", "Game", "Heartbeat", "Notice", "Pace", "Seat", "Via"]
