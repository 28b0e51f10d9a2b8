"""Typical mistakes: the first step that each must fail, a file, its right text, and the wrong."""

MISTAKES = [
    (7, "game.py", " and not self._board.check_revealed(index)", ""),
    (1, "player.py", "return self._age", "return self._name"),
    (1, "player.py", "self._name = name", "Player._name = name"),
    (2, "space.py", 'ord("A") + index', 'ord("A") + index + 1'),
    (2, "space.py", 'else " "', 'else ""'),
    (2, "space.py", "self._is_revealed = True", "self._is_revealed = not self._is_revealed"),
    (3, "board.py", "self._space(index).reveal()", "self._space(index).reveal"),
    (3, "board.py", "for i in range(Board.NUM_SPACES)]", "for i in range(Board.NUM_SPACES + 1)]"),
    (4, "board.py", "0 <= index < Board", "index < Board"),
    (4, "board.py", " or hidden != 3", ""),
    (5, "board.py", '+ " |")', ")"),
    (6, "game.py", "self._play_count = 0", "self._play_count = 1"),
    (6, "game.py", "print(messages.greeting(self._player))", "messages.greeting(self._player)"),
    (7, "game.py", "== Game.MAX_RABBITS", "> Game.MAX_RABBITS"),
    (7, "game.py", "self._board.reveal_space(index)", "pass"),
    (8, "game.py", "if self.get_is_game_over():", "if False:"),
    (
        8,
        "game.py",
        "index = Game.convert_char_to_index(letter)\n        self._play_count += 1",
        "self._play_count += 1\n        index = Game.convert_char_to_index(letter)",
    ),
]
