"""PDN (Portable Draughts Notation), the text format for games of checkers.

files.py    opens and saves files, using the others
tokens.py   cuts text into tags, moves, comments and so on
reader.py   groups those tokens into games, without knowing the rules
replay.py   plays a game's moves by the rules
writer.py   writes a game as text
"""
