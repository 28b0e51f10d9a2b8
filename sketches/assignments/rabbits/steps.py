"""The steps of Find the Rabbits."""

from sketches.homework.assignment import Assignment, Step

ASSIGNMENT = Assignment(
    "rabbits",
    "Find the Rabbits",
    """
    Three rabbits hide in a 4 by 4 board, whose spaces are lettered A to P row by row. The player
    opens spaces until all three are found. You write the game's four classes, which draw nothing.
    A window and a console (`--console`) are supplied, and both play your game.
    """,
    (
        Step(
            1,
            "Player",
            10,
            {"player.py": "__init__ get_name get_age"},
            "Keep the name and the age in fields, and give them back.",
            "A field is set with self.name = name. Without self it is only a local variable.",
        ),
        Step(
            2,
            "Space",
            15,
            {"space.py": "__init__ get_is_rabbit get_is_revealed reveal get_as_string"},
            """
            A space starts hidden, and shows its letter. Once revealed, it shows `"X"` if it has a
            rabbit, and one blank, `" "`, if not.
            """,
            'chr(ord("A") + index) is the letter. Ask whether it is revealed before anything else.',
        ),
        Step(
            3,
            "Board",
            15,
            {"board.py": "__init__ get_is_rabbit check_revealed reveal_space get_spaces _space"},
            "Make sixteen Space objects, and pass each question on to the right one.",
            "Each Board needs a list of its own, with a new Space for each index.",
            (2,),
        ),
        Step(
            4,
            "Bad positions and indexes",
            10,
            {"board.py": ""},
            """
            Make `Board` raise `ValueError` unless it gets three different indexes from 0 to 15.
            Make each method that takes an index raise `IndexError` for any outside 0 to 15.
            """,
            "A Python list accepts -1, so check the index yourself.",
            (3,),
        ),
        Step(
            5,
            "Printing the board",
            10,
            {"board.py": "display_board"},
            "Print four rows, each like `| A | B |   | X |`.",
            "Mind the blank on each side of a letter, and the bar at each end.",
            (2, 3),
        ),
        Step(
            6,
            "A new game",
            10,
            {"game.py": "__init__ print_starting_greeting get_play_count get_board get_player"},
            "A game makes its own Board, and starts with no turn played.",
            "Make the Board once, in __init__, and keep it.",
            (1, 3),
        ),
        Step(
            7,
            "Playing a turn",
            15,
            {"game.py": "next_play get_is_game_over"},
            """
            A turn opens the space with a letter, in either case. Opening a space again costs a
            turn, and must not find its rabbit twice. The game is over at the third rabbit.
            """,
            "Ask whether the space was open before you reveal it.",
            (3, 6),
        ),
        Step(
            8,
            "Bad plays",
            10,
            {"game.py": ""},
            """
            Make `next_play` raise `ValueError` for anything but one letter from A to P, and for a
            play after the end. Neither counts as a turn.
            """,
            "Check first, and count the turn afterwards.",
            (6, 7),
        ),
        Step(
            9,
            "The window",
            5,
            {},
            "There is nothing more to write. Play a game in the window, and one in the console.",
            "The window reads get_board().get_spaces(), so give the board's own Space objects.",
            (2, 3, 6, 7),
        ),
    ),
)
