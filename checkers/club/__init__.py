"""Checkers as a club plays it: undo, saved games and a computer opponent, all from subclasses.

The window is club_game.py. The engine starts at search.py.
"""
