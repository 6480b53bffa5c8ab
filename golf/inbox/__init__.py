"""Moves that arrive by email. Each way in ends at `handler.receive`."""
