"""Chaotic Golf, played by email."""
