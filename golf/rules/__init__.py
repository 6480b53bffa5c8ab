"""Chaotic Golf itself, with no framework, clock, randomness or I/O.

`decide` turns a command into events, `evolve` applies them, and `view` is what one seat may know.
"""
