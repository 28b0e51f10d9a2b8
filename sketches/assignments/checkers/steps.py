"""The steps of Checkers."""

from sketches.homework.assignment import Assignment, Step

ASSIGNMENT = Assignment(
    "checkers",
    "Checkers",
    """
    You will build American checkers for two players: `CheckerPiece`, `CheckerBoard`, `CheckerGame`,
    and the rules for steps, jumps, crowning and the winner. The checks play your game by clicks.

    Row 0, column 0 is the top left square, and is white. A square is green when row + column is
    odd. The rules number the green squares 1 to 32 in reading order: black starts on 1 to 12, and
    red on 21 to 32. Supplied are the geometry (`squares.py`), the artwork (`look.py`), how clicks
    add up to a move (`selection.py`), the draw rules (`history.py`), FEN, and the widgets.
    """,
    (
        Step(
            1,
            "CheckerPiece",
            8,
            {"checker_piece.py": "__init__ check_place"},
            """
            Keep `row`, `column`, `status` and `is_king`. Raise `ValueError` for a row or column
            outside 0 to 7, a status other than `"r"`, `"b"` or `"e"`, or a checker on white.
            The test of the row and column goes in `check_place`, so that the board can use it too.
            """,
            "An empty square may be white. Check both ends of the range.",
        ),
        Step(
            2,
            "CheckerBoard",
            12,
            {
                "checker_board.py": "__init__ board_status set_board_status set_checker_piece "
                "get_checker_piece _is_eight_long"
            },
            """
            Hold 64 pieces, made from an 8 by 8 grid of statuses whose rows are lists or strings.
            A new grid has no kings. A bad grid or value is a `ValueError`, and changes nothing.
            """,
            "Build all the new pieces before you replace any of the old ones.",
            (1,),
        ),
        Step(
            3,
            "The window",
            10,
            {
                "checker_piece.py": "set_processing draw",
                "checker_board.py": "draw",
                "checker_game.py": "settings setup draw draw_board show new_game board_status",
            },
            """
            Make the window 505 by 585, titled `Checkers`, and draw the board with its pieces:
            squares of 60 pixels, from the corner (12, 36). `show` sets `history`, `turn`,
            `selection` and `message`, and puts the position on the board with `show_position`.
            """,
            "squares.centre() gives a square's pixel, and look.draw_checker() draws a piece.",
            (1, 2),
        ),
        Step(
            4,
            "The status bar",
            8,
            {"checker_game.py": "status_text status_parts result follow_board"},
            """
            Always show both counts (`Black: 12   Red: 12`), whose turn it is (`Black's turn`), the
            message, and the developer's name. Put yours in `developer.py`. The board is the truth:
            when a setter has changed it, or `turn` has been set, play goes on from there.
            `draw` and `mouse_pressed` call `follow_board` first. Reading `result` changes nothing.
            """,
            "Count the pieces from the board each time. edited_position() tells you of an edit.",
            (3,),
        ),
        Step(
            5,
            "Steps",
            14,
            {
                "rules.py": "directions steps legal_moves",
                "checker_game.py": "mouse_pressed click_square play key_pressed",
            },
            """
            Click a piece, and then its new square. A man steps one square diagonally forward, and a
            king in any diagonal direction, onto an empty square. Then the turn passes. A click on
            another of your pieces selects that one. Esc drops the selection, and never quits. An
            invalid click changes nothing, and the status bar says why.
            """,
            "Black moves down the board, and red up. Selection.after_click() judges a click.",
            (3, 4),
        ),
        Step(
            6,
            "Jumps",
            12,
            {"rules.py": "jumps _finish_jump"},
            """
            A jump goes over an adjacent enemy to the empty square beyond, and removes it. Men jump
            forward only. If there is a jump, only jumps are legal: change `legal_moves`.
            """,
            "The landing square must be on the board and empty, and the victim an enemy.",
            (5,),
        ),
        Step(
            7,
            "Multi-jumps",
            10,
            {"rules.py": ""},
            """
            A jump goes on for as long as it can, and is clicked hop by hop. No piece is jumped
            twice. A king may end on the square that it started from.
            """,
            "Let _finish_jump call itself. The start square is empty once the piece has left it.",
            (5, 6),
        ),
        Step(
            8,
            "Crowning",
            8,
            {"rules.py": "crowned"},
            "A man that reaches the far row becomes a king, and its move ends there.",
            "Each side has its own FAR_ROW. dataclasses.replace() makes a changed copy.",
            (5, 6),
        ),
        Step(
            9,
            "The winner",
            10,
            {"rules.py": "winner"},
            """
            The player to move loses with no legal move. Declare it in the status bar (`Black wins`,
            or `Draw`), and let no click on the board change anything after that.
            """,
            "A side can lose with pieces left, if all of them are blocked.",
            (4, 5, 6),
        ),
        Step(
            10,
            "Menus and dialogs",
            8,
            {"checker_game.py": "make_menus show_rules show_about _drop_closed_dialog"},
            """
            **Game** has `New` and `Exit`. **Help** has `Checker Game Rules` and
            `About Checker Game App`. Draw the menus and any dialog last, and offer them each press
            first. Nothing behind a dialog can be clicked, and Esc closes it.
            """,
            "A MenuItem takes the method itself, with no (). help_dialogs.py makes the dialogs.",
            (3, 5),
        ),
    ),
)
