"""Checkers as a club plays it: undo, saved games and a computer opponent.

Start at club_game.py. Its ClubGame is one subclass of CheckerGame, which holds these parts:

    timeline.py        the game's moves, and which of them the board shows
    autosave.py        writes the game after every move, to the files that store.py looks after
    file_dialogs.py    Open, Save and Resume, and the questions that they ask
    opponent.py        the computer's side and level; it thinks with engine/
    animator.py        pieces that glide, or are dragged
    command_table.py   every menu item and key

pdn/ reads and writes game files, and command.py is the command line.
"""
