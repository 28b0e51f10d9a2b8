"""How a process gets ready for somebody else's code. It calls these functions in their order."""

import contextlib
import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path

import jpype

from sketches.errors import problem
from sketches.homework.running.walls import kernel_wall, room
from sketches.homework.running.walls.python_wall import PythonWall
from sketches.homework.running.walls.reach import Orders, Reach
from sketches.homework.running.worker import nobody_types
from sketches.startup import class_archive, desktop

# uv installs these uncompiled, and inside the walls Python could not keep what it compiles.
_IMPORTED_FIRST = ("numpy.random", "PIL.Image", "pytest")


def build_kernel_wall(orders: Orders) -> Reach:
    """Confine the process, where the kernel can. No thread may have started yet."""
    for name in _IMPORTED_FIRST:
        importlib.import_module(name)
    platform.platform()  # It may start a program, and then keeps the answer.
    reach = Reach(orders)
    if orders.uses_kernel:
        try:
            kernel_wall.build(reach, orders.screen_port)
            kernel_wall.try_what_is_allowed(reach, Path.home())
        except OSError as error:
            raise problem(f"{error}.", "run `python -m sketches doctor`.") from None
        _prove_wall(orders.dummy)
    return reach


def start_java(*options: str) -> None:
    """Start Java and py5, in the same language on every machine."""
    desktop.check_fonts()
    class_archive.may_build = False
    importlib.import_module("py5_tools").add_options(
        *options, "-Duser.language=en", "-Duser.country=US"
    )
    importlib.import_module("py5")
    # Or else Java asks the desktop for its proxy. Inside the walls, GNOME then ends the process.
    jpype.JClass("java.net.ProxySelector").setDefault(None)


def build_python_wall(orders: Orders, reach: Reach) -> PythonWall:
    """Put up Python's wall, and hide all else of this machine that could move a grade."""
    from sketches.homework.running.walls import java_paths
    from sketches.homework.running.worker import (  # These need Java.
        kept_images,
        laptop,
        one_font,
        random_seeds,
        windows_paths,
    )

    wall = PythonWall(reach)
    _prove_wall(orders.dummy)
    for name in room.FOR_STARTING:
        os.environ.pop(name, None)
    random_seeds.install()
    one_font.install()
    kept_images.install()
    java_paths.install()
    laptop.install()
    if sys.platform != "win32":
        windows_paths.install(Path.home().parent)
    nobody_types.install()
    return wall


def move_into(home: Path) -> None:
    """Make a folder the home, for Python and for Java."""
    os.environ.update(room.home_variables(home))
    tempfile.tempdir = None  # It is looked up again.
    jpype.JClass("java.lang.System").setProperty("user.home", str(home))


def _prove_wall(dummy: Path) -> None:
    """Raise a SketchError unless a file outside the walls is refused."""
    with contextlib.suppress(PermissionError):
        dummy.read_bytes()
        cause = "The wall around the checks does not hold on this system, so no work was run."
        raise problem(cause, "run the checks on another machine, and tell us of this one.")
