"""Set up the modules that a sketch imports, run its file, and put any error into words."""

import builtins
import functools
import importlib
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from sketches.errors import SketchError
from sketches.web.browser import bridge, colours, events, signatures, vector
from sketches.web.browser.bridge import NotInAPageError
from sketches.web.browser.lettering import Py5Font
from sketches.web.browser.pictures import Py5Graphics
from sketches.web.browser.pixels import Py5Image
from sketches.web.browser.player import Player
from sketches.web.browser.sketch import FACTS, FOLDER, Facts, Launched, Sketch, found_file
from sketches.web.browser.sound import Sound
from sketches.web.browser.window import Py5Surface

CLASSES: list[type] = [Sketch, Py5Font, Py5Graphics, Py5Image, Py5Surface]
CLASSES += [events.Py5KeyEvent, events.Py5MouseEvent, vector.Py5Vector]
CLASSES += [vector.Py5Vector2D, vector.Py5Vector3D, vector.Py5Vector4D]


CHANGING = (*FACTS, "pixels", "np_pixels")

player: Player  # Once the file has been run.


def prepare(page: Any, settings: dict[str, Any]) -> None:
    """Give the classes what the export has taken from py5."""
    bridge.page = page
    Facts.display_width, Facts.display_height = settings["screen"]
    for name, value in settings["constants"].items():
        setattr(Sketch, name, value)
        setattr(Py5Graphics, name, value)
    colours.NAMED.update(settings["colours"])
    signatures.check_calls(Py5Graphics, settings["forms"])
    signatures.check_calls(Sketch, settings["forms"])


def begin(page: Any, settings: dict[str, Any]) -> str:
    """Run the sketch's file as far as its launch. Return what went wrong, or ""."""
    prepare(page, settings)
    os.chdir(FOLDER)
    sys.path[:0] = [FOLDER, os.path.dirname(f"{FOLDER}/{settings['file']}")]
    return _attempt(lambda: _load(settings))


def tick(now: float, waiting: list[dict[str, Any]]) -> str:
    """Let the sketch have its turn. Return why it has ended, or ""."""
    return _attempt(lambda: player.tick(now, waiting) or sys.exit())


def _attempt(action: Callable[[], object]) -> str:
    try:
        action()
    except SystemExit as request:
        return request.code if isinstance(request.code, str) else "The sketch has ended."
    except BaseException as error:
        return _explained(error)
    return ""


def _explained(error: BaseException) -> str:
    seconds = bridge.page.stopTheClock()
    bridge.commands.clear()
    import traceback

    steps = [s for s in traceback.extract_tb(error.__traceback__) if s.filename.startswith(FOLDER)]
    if isinstance(error, KeyboardInterrupt):
        cause = f"This was still running after {seconds} seconds. Is there an endless loop?"
    else:
        cause = "".join(traceback.format_exception_only(error)).rstrip()
    lines = [f"{step.filename}, line {step.lineno}\n    {step.line}" for step in steps[-4:]]
    return "\n".join([*lines, "", cause]).replace(f"{FOLDER}/", "").strip()


def _load(settings: dict[str, Any]) -> None:
    global player
    current, path = Sketch(), f"{FOLDER}/{settings['file']}"
    py5 = _make_py5(current, settings["py5_names"])
    _make_other_modules()
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__, main.__package__ = path, settings["package"]
    if settings["class"]:
        main.__name__ = "sketch"  # So that its own main does not choose a sketch.
    sys.argv = [path]
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    sync = _share_names(py5, current) if settings["mode"] != "PYTHON" else lambda: None
    try:
        if settings["mode"] == "STATIC":
            raise Launched(current, {"setup": lambda: exec(code, vars(main))})
        exec(code, vars(main))
        raise _sketch_of(main, current, settings["class"])
    except Launched as launch:
        if not hasattr(launch.sketch, "_py5_facts"):
            raise RuntimeError(
                "The sketch's __init__() does not call super().__init__()."
            ) from None
        player = Player(launch.sketch, launch.functions, sync)


def _sketch_of(main: ModuleType, current: Sketch, wanted: str | None) -> Launched:
    """Return the sketch of a file that has launched none."""
    classes = [value for value in vars(main).values() if isinstance(value, type)]
    own = [c for c in classes if issubclass(c, Sketch) and c.__module__ == main.__name__]
    if wanted or own:
        return Launched(vars(main)[wanted]() if wanted else own[-1]())
    return Launched(current, vars(main))


def _make_py5(current: Sketch, all_names: list[str]) -> ModuleType:
    """Make the module `py5`, whose functions act on one sketch."""

    def changing(name: str) -> Any:
        if name in CHANGING:
            return getattr(current, name)
        if name in all_names:
            raise NotInAPageError(f"py5.{name}")
        raise AttributeError(f"py5 has nothing named {name}.")

    def run_sketch(block: bool | None = None, **options: Any) -> None:
        raise Launched(current, options.get("sketch_functions") or sys._getframe(1).f_globals)

    py5 = sys.modules["py5"] = ModuleType("py5")
    names = [name for name in dir(Sketch) if name[0] != "_" and name not in CHANGING]
    vars(py5).update({name: getattr(current, name) for name in names})
    vars(py5).update({kind.__name__: kind for kind in CLASSES})
    vars(py5).update(
        run_sketch=run_sketch, get_current_sketch=lambda: current, __getattr__=changing
    )
    return py5


def _share_names(py5: ModuleType, current: Sketch) -> Callable[[], None]:
    """Give every file py5's names, for imported and static mode. Return what updates them."""

    def sync() -> None:
        for name in FACTS:
            setattr(builtins, name, getattr(current._py5_facts, name))
        vars(builtins).update({n: vars(current)[n] for n in CHANGING if n in vars(current)})

    def then_sync(method: Callable[..., None]) -> Callable[..., None]:
        def both(*args: object) -> None:
            method(*args)
            sync()

        return both

    vars(builtins).update({name: value for name, value in vars(py5).items() if name[0] != "_"})
    for name in ("size", "full_screen", "window_resize", "load_pixels", "load_np_pixels"):
        setattr(builtins, name, then_sync(getattr(current, name)))
    vars(builtins).update(run_sketch=lambda *args, **options: None)
    sync()
    return sync


def _make_other_modules() -> None:
    """Stand in for `sketches`, and for the few modules that sketches made with it import."""
    images: dict[str, Py5Image] = {}

    def run(target: Callable[[], Sketch], *, hint: str = "", **options: bool) -> NoReturn:
        bridge.page.tell("hint", hint)
        raise Launched(target())

    def load_image(processing: Sketch, name: str, *, is_backdrop: bool = False) -> Py5Image:
        if name not in images:
            images[name] = processing.load_image(name)
        return images[name]

    @functools.cache
    def sound_at(path: str) -> Sound:
        return Sound(path)

    def load_sound(processing: Sketch, name: str) -> Sound:
        return sound_at(found_file(name))

    def play(*args: object, **options: object) -> NoReturn:
        raise NotInAPageError("play()")

    def of_typing(name: str) -> object:
        return getattr(__import__("typing"), name)

    class Thread:
        """Our dialog opens its link in a thread. The export refuses any other use of one."""

        def __init__(self, target: Callable[..., object], args: list[object], daemon: bool) -> None:
            self.start = lambda: target(*args)

    stand_ins: dict[str, dict[str, object]] = {
        "sketches.headless": {"play": play},
        "typing_extensions": {"__getattr__": of_typing},
        "webbrowser": {"open": lambda address, *more: bridge.page.tell("link", address)},
    }
    for name, members in stand_ins.items():
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(members)
    vars(sys.modules["sketches"]).update(
        run=run, load_image=load_image, load_sound=load_sound, SketchError=SketchError
    )
    if os.path.exists(f"{os.path.dirname(__file__)}/../../widgets/dialog.py"):
        vars(__import__("threading"))["Thread"] = Thread
    if os.path.exists(f"{os.path.dirname(__file__)}/../../widgets/text_field.py"):
        tell_of_text_fields()


def tell_of_text_fields() -> None:
    """A phone shows its keyboard at a tap on one, so the page must know where they are."""
    field = vars(importlib.import_module("sketches.widgets.text_field"))["TextField"]
    draw = field.draw

    def draw_and_tell(self: Any) -> None:
        bridge.page.tell("textBox", *self.box)
        draw(self)

    field.draw = draw_and_tell
