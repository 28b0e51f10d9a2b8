"""py5.Sketch: a canvas, its files, its clock, and what it knows of the mouse and the keys."""

import os
import sys
import time
from collections.abc import Iterable
from typing import Any

from sketches.web.browser import bridge, constants
from sketches.web.browser.chance import Chance
from sketches.web.browser.lettering import Py5Font
from sketches.web.browser.maths import Maths
from sketches.web.browser.pictures import Drawing, Py5Graphics
from sketches.web.browser.pixels import Pixels, Py5Image
from sketches.web.browser.window import WindowCalls

FOLDER = "/sketch"

FilePath = str | os.PathLike[str]


class Launched(BaseException):
    """Ends a file at its `run_sketch()`, where py5 would wait for the window to close."""

    def __init__(self, sketch: "Sketch", functions: dict[str, Any] | None = None) -> None:
        self.sketch, self.functions = sketch, functions


class Facts:
    """What a sketch can read of itself, but not set."""

    width = height = pixel_width = pixel_height = 100
    display_width = display_height = 0
    frame_count = mouse_x = mouse_y = pmouse_x = pmouse_y = mouse_button = key_code = 0
    key = "\0"
    is_mouse_pressed = is_key_pressed = False
    focused = True


FACTS = [name for name in vars(Facts) if not name.startswith("_")]


class Sketch(Drawing, Pixels, WindowCalls, Maths, Chance):
    """The parent of a class-mode sketch."""

    _py5_ignores_escape, _py5_is_opaque, _py5_has_canvas = False, True, False
    _py5_renderer = ""

    def __new__(cls, *args: object, **kwargs: object) -> "Sketch":
        sketch = super().__new__(cls)
        sketch._open_surface(0)
        return sketch

    def __init__(self) -> None:
        self._py5_facts = Facts()
        self._py5_began = time.monotonic()
        self._py5_rate = self._py5_measured_rate = 60.0
        self._py5_is_looping, self._py5_wants_a_frame, self._py5_is_exiting = True, True, False

    def run_sketch(self, block: bool | None = None, **options: object) -> None:
        raise Launched(self)

    def _py5_resize(self, width: int, height: int) -> None:
        facts = self._py5_facts
        facts.width = facts.pixel_width = width
        facts.height = facts.pixel_height = height
        if self._py5_has_canvas:
            bridge.flush()
            bridge.target = None
            bridge.page.resize(self._py5_number, width, height)

    def size(self, width: int, height: int, renderer: str = "", path: str = "") -> None:
        self._py5_renderer = renderer
        self._py5_resize(width, height)

    def window_resize(self, width: int, height: int) -> None:
        self._py5_resize(width, height)

    def full_screen(self, *renderer: object) -> None:
        self._py5_resize(self._py5_facts.display_width, self._py5_facts.display_height)

    def frame_rate(self, fps: float) -> None:
        self._py5_rate = fps if fps > 0 else self._py5_rate

    def get_frame_rate(self) -> float:
        return self._py5_measured_rate

    def loop(self) -> None:
        self._py5_is_looping = True

    def no_loop(self) -> None:
        self._py5_is_looping = False

    def redraw(self) -> None:
        self._py5_wants_a_frame = True

    def exit_sketch(self) -> None:
        self._py5_is_exiting = True

    def intercept_escape(self) -> None:
        if self._py5_facts.key == "\x1b":
            self._py5_ignores_escape = True

    def millis(self) -> int:
        return int(1000 * (time.monotonic() - self._py5_began))

    year, month, day, hour, minute, second = (
        staticmethod(lambda index=index: time.localtime()[index]) for index in range(6)
    )

    def println(self, *args: object, stderr: bool = False, **options: Any) -> None:
        print(*args, file=sys.stderr if stderr else sys.stdout, **options)

    def save_frame(self, filename: FilePath, **options: Any) -> None:
        before, signs, after = os.fspath(filename).partition("#")
        width = len(signs + after) - len(after.lstrip("#"))
        number = f"{self._py5_facts.frame_count:0{width}}" if signs else ""
        self.save(before + number + after.lstrip("#"), **options)

    def create_image(self, width: int, height: int, format: int) -> Py5Image:
        image = Py5Image(0, width, height)
        image._py5_is_opaque = format == constants.RGB
        bridge.send(image._py5_changed(), "background", 0xFF000000 if image._py5_is_opaque else 0)
        return image

    def create_image_from_numpy(self, array: Any, bands: str = "ARGB", *, dst: Any = None) -> Any:
        image = dst or Py5Image(0, array.shape[1], array.shape[0])
        image.set_np_pixels(array, bands)
        return image

    def create_graphics(self, width: int, height: int, renderer: str = "") -> Py5Graphics:
        self._py5_need_canvas()
        return Py5Graphics(width, height)

    def load_image(self, image_path: FilePath) -> Py5Image:
        self._py5_need_canvas()
        found = bridge.page.image(found_file(image_path))
        if not found:
            raise RuntimeError(f"cannot load image file {image_path}")
        image = Py5Image(*found)
        image._py5_is_opaque = os.fspath(image_path).lower().endswith((".jpg", ".jpeg"))
        return image

    def create_font(
        self, name: str, size: float, smooth: bool = True, charset: Iterable[str] = ()
    ) -> Py5Font:
        self._py5_need_canvas()
        is_a_file = name.lower().endswith((".ttf", ".otf"))
        family = bridge.page.font(found_file(name) if is_a_file else name.lower())
        family = family or ("serif" if name.lower().startswith("serif") else "")
        if not family:  # The visitor's machine may have it. If not, Java too would use Dialog.
            family = f'"{name.replace(chr(34), "")}", {bridge.page.font("dialog") or "sans-serif"}'
        return Py5Font(family, size)

    def sketch_path(self, where: str = "") -> Any:
        from pathlib import Path  # Not at the top: every import delays the first frame.

        return Path(FOLDER, where)

    def load_strings(self, string_path: FilePath) -> list[str]:
        return bytes(self.load_bytes(string_path)).decode().splitlines()

    def load_bytes(self, bytes_path: FilePath) -> bytearray:
        with open(found_file(bytes_path), "rb") as file:
            return bytearray(file.read())

    def load_json(self, json_path: FilePath) -> Any:
        return self.parse_json(self.load_bytes(json_path))

    @staticmethod
    def parse_json(serialized_json: str | bytearray, **options: Any) -> Any:
        import json

        return json.loads(serialized_json, **options)

    def save_strings(
        self, string_data: Iterable[object], filename: FilePath, *, end: str = "\n"
    ) -> None:
        self.save_bytes(end.join(map(str, string_data)).encode(), filename)

    def save_json(self, json_data: object, filename: FilePath, **options: Any) -> None:
        import json

        self.save_bytes(json.dumps(json_data, **options).encode(), filename)

    def save_bytes(self, bytes_data: bytes, filename: FilePath) -> None:
        path = os.path.join(FOLDER, filename)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(bytes_data)


def found_file(name: FilePath) -> str:
    """Return the path of a file in the sketch's data folder, or else beside the sketch."""
    relative = os.fspath(name).replace("\\", "/")
    for folder in (f"{FOLDER}/data", FOLDER):
        if os.path.isfile(path := os.path.normpath(os.path.join(folder, relative))):
            return path
    raise RuntimeError(f"Unable to find the file {name}")


def _fact(name: str) -> property:
    return property(lambda sketch: getattr(sketch._py5_facts, name))


for _name in FACTS:
    setattr(Sketch, _name, _fact(_name))
