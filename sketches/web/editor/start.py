"""Make the desktop's modules work in a page, and pass on what editor_worker.js asks for."""

import importlib
import os
import sys
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from sketches.errors import SketchError
from sketches.web.browser import bridge, start
from sketches.web.browser.bridge import NotInAPageError
from sketches.web.browser.sound import Sound
from sketches.web.editor import internals, library_of_py5

# These are imported, but no page calls them.
_UNUSED = (
    "psutil",
    "sketches.cli.windows",
    "sketches.homework.running.supervisor",
    "sketches.runners.macos",
    "sketches.runtime.java_output",
    "sketches.startup.class_archive",
    "sketches.startup.desktop",
)


def begin(page: Any, settings: dict[str, Any]) -> None:
    """Put each stand-in in its place, before any module that needs it is imported."""
    start.prepare(page, settings)
    bridge.settings = settings
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    library_of_py5.install()
    for name in _UNUSED:
        _stand_in(name, __getattr__=_lacking)
    sys.modules["sketches.runtime.internals"] = internals
    applet = importlib.import_module("sketches.web.editor.applet")
    sys.modules["sketches.runtime.applet"] = applet
    _stand_in("jpype", JClass=applet.EVENT_CLASSES.__getitem__, JChar=chr)
    _stand_in("sketches.runtime.audio.mixer", Track=lambda path: Sound(os.fspath(path)))
    _stand_in("webbrowser", open=lambda address, *more: page.tell("link", address))
    importlib.import_module("sketches.web.editor.pillow").install()

    from sketches.cli.launch import run
    from sketches.runtime import overwritten
    from sketches.runtime.artwork import load_image
    from sketches.runtime.audio.sound import load_sound
    from sketches.web.editor import stage

    vars(sys.modules["sketches"]).update(
        run=run, load_image=load_image, load_sound=load_sound, SketchError=SketchError
    )
    stage.install()
    overwritten.remember_originals()
    _refuse_what_needs_a_desktop()


def work(task: str, arguments: list[object]) -> object:
    """Call a function of this package, such as "running.run". Return it, or a user's problem."""
    module, name = task.split(".")
    try:
        return getattr(importlib.import_module(f"{__package__}.{module}"), name)(*arguments)
    except SketchError as error:
        return str(error)


def _stand_in(name: str, /, **members: object) -> None:
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(members)


def _lacking(what: str) -> Callable[..., NoReturn]:
    if what.startswith("__"):
        raise AttributeError(what)

    def refuse(*args: object, **options: object) -> NoReturn:
        raise NotInAPageError(what)

    return refuse


def _refuse_what_needs_a_desktop() -> None:
    import builtins
    import subprocess
    import threading

    from sketches.widgets import dialog

    def at_once(target: Callable[..., object], args: list[object], daemon: bool) -> object:
        return SimpleNamespace(start=lambda: target(*args))

    vars(dialog)["threading"] = SimpleNamespace(Thread=at_once)  # It opens its link in a thread.
    vars(builtins).update(input=_lacking("input()"), breakpoint=_lacking("breakpoint()"))
    setattr(threading.Thread, "start", _lacking("A thread"))  # noqa: B010
    setattr(subprocess.Popen, "_execute_child", _lacking("Another program"))  # noqa: B010
    vars(subprocess)["_can_fork_exec"] = True  # Or else it raises an error of its own first.
    start.tell_of_text_fields()
