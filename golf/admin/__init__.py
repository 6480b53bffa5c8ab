"""The Django admin, cut down to what an operator needs."""

from golf.admin.games import GameAdmin
from golf.admin.gate import OperatorSite
from golf.models import Game

site = OperatorSite()
site.register(Game, GameAdmin)
