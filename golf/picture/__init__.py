"""One scene of the board, drawn as SVG or as plain text. No framework, and no language."""

from golf.picture.scene import Scene
from golf.picture.text import BALL_LETTERS, text_board
from golf.picture.vector import ball_icon, overlay, svg

__all__ = ["BALL_LETTERS", "Scene", "ball_icon", "overlay", "svg", "text_board"]
