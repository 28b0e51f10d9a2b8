"""The steps of the Carrot Patch."""

from sketches.homework.assignment import Assignment, Step

_BUTTONS = [f"{name}_button.py" for name in ("plant_carrots", "add_rabbit", "add_wolf", "restart")]

ASSIGNMENT = Assignment(
    "carrotpatch",
    "Carrot Patch",
    """
    You will build a garden with buttons, carrots, and animals that can be dragged. Rabbits hop to
    carrots, and wolves eat rabbits. Buttons and animals all implement one interface, `GUIListener`,
    so the sketch can keep them in one list. Read `gui_listener.py`, `button.py` and `carrots.py`
    first: they are finished.
    """,
    (
        Step(
            1,
            "The window",
            8,
            {"carrot_patch.py": "settings setup _set_up_window", "animal.py": "set_processing"},
            """
            Make the window 800 by 600, titled `Carrot Patch`. Centre images and text, and place
            rectangles by their corners. Load `images/background.png` as `background_image`, and
            make the list `objects`. Hand the sketch to `Carrots.settings`, `Button.set_processing`
            and `Animal.set_processing`. Set the `next_id` of `Rabbit` and `Wolf` back to 1.
            """,
            "size() belongs in settings(), and all the rest in setup().",
        ),
        Step(
            2,
            "Four buttons",
            6,
            dict.fromkeys(_BUTTONS, "__init__") | {"carrot_patch.py": ""},
            """
            Each button takes `(x, y)`, and passes its label up to `Button`. In `setup`, add them to
            `objects` in this order, at y 16: `Plant Carrots` at x 43, `Add Rabbit` at 129,
            `Add Wolf` at 215 and `Restart` at 301.
            """,
            "A subclass's __init__ must call super().__init__(label, x, y).",
            (1,),
        ),
        Step(
            3,
            "Drawing",
            8,
            {"carrot_patch.py": "draw"},
            """
            Draw the background, the carrots, and then each of `objects` in order. An object may be
            removed while you loop. It must not be drawn after that, and none may be skipped.
            """,
            "Loop over a copy of the list, and ask whether each object is still in the real one.",
            (1,),
        ),
        Step(
            4,
            "Dragging an animal",
            10,
            {"animal.py": "is_mouse_over mouse_pressed mouse_released"},
            """
            The mouse is over an animal when it is within the image's rectangle, edges included. A
            press there starts a drag, and notes where the mouse is. A release ends the drag, after
            following the mouse one last time. `draw` does the rest.
            """,
            "The animal's x and y are the centre of its image. _follow_mouse() is supplied.",
        ),
        Step(
            5,
            "Passing the mouse on",
            8,
            {"carrot_patch.py": "mouse_pressed mouse_released"},
            "A press goes only to the first object under the mouse. A release goes to all.",
            "Leave the loop as soon as one object has had the press.",
            (1,),
        ),
        Step(
            6,
            "is_close",
            8,
            {"animal.py": "is_close"},
            """
            `is_close(x, y, reach)` and `is_close(other_animal, reach)` say whether the true
            distance is at most `reach`. One method serves both: see how `__init__` uses `match`.
            """,
            "Exactly the reach is close. Compare the distance as it is, with no rounding.",
        ),
        Step(
            7,
            "A wolf",
            6,
            {"wolf.py": "__init__ get_scan_range get_rabbit_eaten_count"},
            """
            A wolf starts at a random place, with the next `id`, a label such as `W1`, and a count
            of 0. Rabbit's constructor is your model.
            """,
            "Add 1 to Wolf.next_id. Adding to self.next_id would change only this wolf.",
        ),
        Step(
            8,
            "What the buttons do",
            8,
            dict.fromkeys(_BUTTONS, "mouse_pressed") | {"carrot_patch.py": "remove_all"},
            """
            Each button acts only when the mouse is over it. Restart calls the sketch's
            `remove_all`, which removes the carrots and the animals. Labels go on counting.
            """,
            "Removing from a list while you loop over it skips items: loop over a copy.",
            (1, 2, 5, 7),
        ),
        Step(
            9,
            "Keys",
            8,
            {"carrot_patch.py": "key_pressed"},
            """
            In either case, R adds a rabbit, W adds a wolf, and D removes the first animal under
            the mouse, never a button. Other keys do nothing.
            """,
            "self.key is a string. isinstance(thing, Animal) tells animals from buttons.",
            (1, 4, 7),
        ),
        Step(
            10,
            "Hopping",
            10,
            {"rabbit.py": "get_hop_step mouse_pressed hop_towards_carrot"},
            """
            A pressed rabbit does what any animal does, and then hops toward the first carrot, if
            there is one. If that is within a hop, the rabbit takes its place and the carrot goes.
            Otherwise each coordinate moves by `hop_step * delta / d`, where `d` is the distance cut
            to an int, and the quotient is cut toward zero.
            """,
            "int(a / b) cuts toward zero, as Java does. a // b rounds down.",
            (4, 6),
        ),
        Step(
            11,
            "Watching for wolves",
            6,
            {"rabbit.py": "get_scan_range watch_out_for_wolf"},
            """
            Go through `processing.objects` for a wolf within the rabbit's scan range. `wolf.py`
            imports `rabbit.py`, so import `Wolf` inside the method.
            """,
            "Return False only after the loop has seen every object.",
            (6, 7),
        ),
        Step(
            12,
            "Eating rabbits",
            8,
            {"wolf.py": "eat_rabbit action"},
            """
            Each frame, a wolf eats the first rabbit in `objects` within its range, and no more. It
            lets go of a drag if the mouse is over it, takes the rabbit's place, removes the rabbit
            and counts it. Once the count is above 0, it shows it.
            """,
            "Ask about the mouse before the wolf moves, and leave the loop after one rabbit.",
            (4, 6, 7),
        ),
        Step(
            13,
            "The tester",
            6,
            {
                "tester.py": "test_is_close_at_exactly_the_range "
                "test_is_close_measures_a_straight_line test_watch_out_for_wolf_near "
                "test_watch_out_for_wolf_far test_eat_rabbit"
            },
            """
            Write the other five scenarios, and run `python -m carrotpatch.tester`. Each must return
            True for correct code, and False when the method that it tests is wrong.
            """,
            "A scenario must call the method that it tests, and return what it found.",
            (1, 6, 7, 8, 11, 12),
        ),
    ),
)
