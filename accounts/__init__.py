"""People: who they are and how they sign in. Nothing here knows about the game."""
