"""The private names of py5 and Processing that the runtime uses: what a new release might break."""

from __future__ import annotations

import ast
import functools
import inspect
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import py5

Callback = Callable[..., object]
Namespace = dict[str, Any]
ClassT = TypeVar("ClassT", bound=type)

_ERROR_HANDLER = "_report_error"


def hook_arguments() -> Mapping[str, list[int]]:
    """Return each hook that py5 calls, and how many arguments it may take after `self`."""
    from py5 import reference

    return dict(reference.METHODS)


def signatures(class_name: str, method: str) -> list[str]:
    """Return the forms of one of py5's methods, each like "(x: float, y: float, /) -> None"."""
    from py5 import reference

    return list(reference.METHOD_SIGNATURES_LOOKUP.get((class_name, method), []))


def public_names() -> frozenset[str]:
    """Return the names that py5 offers to a sketch. This starts no Java."""
    from py5_tools import reference

    return frozenset(reference.PY5_DIR_STR)


def changing_names() -> frozenset[str]:
    """Return those public names whose value changes as a sketch runs, such as `mouse_x`."""
    from py5_tools import reference

    return frozenset(reference.PY5_DYNAMIC_VARIABLES)


def is_initialised(sketch: py5.Sketch) -> bool:
    """Return whether `py5.Sketch.__init__` has run."""
    return "_instance" in vars(sketch)


def has_started(sketch: py5.Sketch) -> bool:
    """Return whether `run_sketch` has been called."""
    return vars(sketch).get("_py5_bridge") is not None


def own_field_names() -> set[str]:
    """Return the names of the fields that py5 and we keep in a sketch, as against a subclass's."""
    import py5

    members = (member for owner in py5.Sketch.__mro__ for member in vars(owner).values())
    functions = (inspect.unwrap(member) for member in members if isinstance(member, FunctionType))
    # py5 adds many while a sketch runs. Each is a private name that one of its methods uses.
    private = {
        name for function in functions for name in function.__code__.co_names if name[0] == "_"
    }
    return {*vars(py5.get_current_sketch()), *private, "_shutdown_complete", _ERROR_HANDLER}


def applet(sketch: py5.Sketch) -> Any:
    """Return the Java PApplet behind a sketch."""
    return sketch._instance


def notes_each_use(sketch_class: ClassT) -> ClassT:
    """Make a class of sketch set its field `has_used_py5` whenever py5 turns to Processing."""

    def get(sketch: Any) -> Any:
        fields = sketch.__dict__
        fields["has_used_py5"] = True
        return fields["_instance"]

    def put(sketch: Any, applet: Any) -> None:
        sketch.__dict__["_instance"] = applet

    setattr(sketch_class, "_instance", property(get, put))  # noqa: B010
    return sketch_class


def java_image(image: py5.Py5Image) -> Any:
    """Return the Java PImage behind an image."""
    return image._instance


def copy_for(sketch: py5.Sketch | None, image: Any) -> Any:
    """Copy a Java PImage, as if a sketch had loaded it. With None, the copy holds no sketch."""
    copy = image.copy()
    copy.parent = None if sketch is None else applet(sketch)
    copy.setModified(False)
    return copy


def suit_dense_screen(backdrop: py5.Py5Image, sketch: py5.Sketch) -> None:
    """Scale an image to the screen's density once, and have Java scale the others a quicker way."""
    image, graphics = java_image(backdrop), applet(sketch).g
    width, height, density = image.width, image.height, int(applet(sketch).sketchPixelDensity())
    if density > image.pixelDensity:
        image.resize(width * density, height * density)
        image.width, image.height, image.pixelDensity = width, height, density
        image.setModified(False)  # It shows the same as before, and has not been drawn yet.
        smooth = _private_field("processing.core.PGraphics", "smooth")
        if smooth.getInt(graphics) == 1 and str(applet(sketch).sketchRenderer()).endswith("Java2D"):
            smooth.setInt(graphics, 2)  # Bilinear in place of the default, which is bicubic.


def java_event(event: py5.Py5MouseEvent | py5.Py5KeyEvent) -> Any:
    """Return the Java event behind a mouse or key event."""
    return event._instance


def applet_field(name: str) -> Any:
    """Return one of PApplet's private fields, opened for reading and writing."""
    return _private_field("processing.core.PApplet", name)


def canvas_image(graphics: Any) -> Any:
    """Return the BufferedImage behind a Java2D PGraphics. To JPype, `image` is only the method."""
    return _private_field("processing.core.PGraphics", "image").get(graphics)


def accept_names_of_colours() -> None:
    """py5 asks matplotlib what "red" is. If that is not installed, let Pillow answer."""
    modules = [vars(sys.modules[f"py5.{name}"]) for name in ("decorators", "sketch", "graphics")]
    convert = modules[0]["_hex_converter"]

    def convert_a_name_too(colour: object) -> object:
        if type(colour) is str and colour.isalpha():
            from PIL import ImageColor

            if colour.lower() in ImageColor.colormap:
                colour = "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(colour))
        return convert(colour)

    for names in modules if modules[0]["mcolors"] is None else ():
        names["_hex_converter"] = convert_a_name_too


def forget_canvas(graphics: Any) -> None:
    """Have a Java2D PGraphics make a new image at its next `beginDraw`."""
    _private_field("processing.core.PGraphics", "image").set(graphics, None)


def forget_font(graphics: Any) -> None:
    """Leave a PGraphics with no font, as it is at the start."""
    _private_field("processing.core.PGraphics", "textFont").set(graphics, None)
    _private_field("processing.core.PGraphics", "textSize").setFloat(graphics, 12)


def give_default_font(graphics: Any, file: str, size: float) -> None:
    """Give a PGraphics that has no font the one that Processing would make of a file in its jar."""
    import jpype

    field = _private_field("processing.core.PGraphics", "textFont")
    if graphics is not None and field.get(graphics) is None:
        density = graphics.pixelDensity
        sized = _font_in_jar(file).deriveFont(jpype.JFloat(size * density))
        field.set(
            graphics, jpype.JClass("processing.core.PFont")(sized, True, None, False, density)
        )


@functools.cache
def _font_in_jar(file: str) -> Any:
    import jpype

    stream = jpype.JClass("processing.core.PApplet").class_.getResourceAsStream(f"/{file}")
    return jpype.JClass("java.awt.Font").createFont(0, stream)


def share_image_cache(owner: Any, borrower: Any) -> None:
    """Give two PGraphics one cache. Only the first to draw a changed image learns of the change."""
    field = _private_field("processing.core.PGraphics", "cacheMap")
    field.set(borrower, field.get(owner))


@functools.cache
def _private_field(class_name: str, name: str) -> Any:
    import jpype

    field = jpype.JClass(class_name).class_.getDeclaredField(name)
    field.setAccessible(True)
    return field


# Starting and ending a sketch.


@functools.cache
def _py5s_launch() -> Callback:
    import py5

    return py5.Sketch._run_sketch


def replace_launch(launch: Callback) -> None:
    """Put a function in the place of the one that every form of `run_sketch()` ends in.

    It is called with (py5's own launch, sketch, hooks by name, block, py5_options, sketch_args).
    py5's own launch takes the hooks to run.
    """
    import py5

    original = _py5s_launch()

    def replacement(sketch: py5.Sketch, hooks: Any, counts: Any, block: Any, **rest: Any) -> None:
        def as_usual(hooks: dict[str, Callback]) -> None:
            original(sketch, hooks, counts, block, **rest)

        launch(as_usual, sketch, hooks, block, rest.get("py5_options"), rest.get("sketch_args"))

    py5.Sketch._run_sketch = replacement  # type: ignore[method-assign,assignment]


def start(
    sketch: py5.Sketch,
    callbacks: Mapping[str, Callback],
    on_error: Callable[[BaseException], None],
    *,
    options: Sequence[str],
    arguments: Sequence[str],
) -> None:
    """Do what `run_sketch(block=False)` does, but with these callbacks in the hooks' place.

    `on_error` gets the exceptions of launched threads and of file dialogs' callbacks.
    """
    _divert_errors()
    vars(sketch)[_ERROR_HANDLER] = on_error
    allowed = hook_arguments()
    _py5s_launch()(
        sketch,
        callbacks,
        {name: max(allowed[name]) for name in callbacks},
        False,
        py5_options=list(options),
        sketch_args=list(arguments),
        _caller_locals={},
        _caller_globals={},
        _osx_alt_run_method=False,  # macos.py runs the event loop.
    )


@functools.cache
def _divert_errors() -> None:
    from py5 import bridge

    original: Callback = bridge.handle_exception

    def handle(println: Any, kind: type, error: BaseException, frames: object) -> None:
        on_error = vars(println.__self__).get(_ERROR_HANDLER)
        if on_error is None:
            original(println, kind, error, frames)
        else:
            on_error(error)

    bridge.handle_exception = handle


def launched_threads(sketch: py5.Sketch) -> list[threading.Thread]:
    """Return the threads that the sketch began with `launch_thread` and its like."""
    return [thread for thread, _ in list(sketch._py5threads.values())]


def java_thread() -> Any:
    """Return the Java thread that is running this call."""
    import jpype

    return jpype.JClass("java.lang.Thread").currentThread()


def has_shut_down(sketch: py5.Sketch) -> bool:
    """Return whether py5 has made its last call on behalf of a closing sketch."""
    return "_shutdown_complete" in vars(sketch)


def has_java_crashed() -> bool:
    """Return whether one of Java's threads has died of an exception."""
    return applet_field("uncaughtThrowable").get(None) is not None


def release(sketch: py5.Sketch) -> None:
    """Let a closed sketch be freed. No collector sees the cycle that runs through Java."""
    if sketch._py5_bridge is not None:
        vars(sketch._py5_bridge).update(_sketch=None, _functions={})


# Module mode, imported mode and static mode.


def set_current_sketch(sketch: py5.Sketch) -> None:
    """Make this the sketch that `py5.rect` and its like act on."""
    sys.modules["py5"]._py5sketch = sketch  # type: ignore[attr-defined]


def hooks_of(namespace: Namespace, *, is_imported_mode: bool) -> dict[str, Callback] | None:
    """Return a file's hook functions, with `size()` moved from `setup` to a new `settings`."""
    import py5
    from py5_tools import split_setup

    extract: Callable[..., Any] = py5.bridge._extract_py5_user_function_data
    split: Callable[..., Any] = split_setup.transform
    mode = "imported" if is_imported_mode else "module"
    whole, _ = extract(namespace)
    hooks: dict[str, Callback] | None = split(whole, namespace, namespace, py5.println, mode=mode)
    return hooks


def name_split_hooks(hooks: dict[str, Callback]) -> None:
    """Give the halves of a split `setup` their hooks' names, for tracebacks and the trace."""
    for name, hook in hooks.items():
        if isinstance(hook, FunctionType) and hook.__name__.startswith("_py5_faux"):
            hook.__code__ = hook.__code__.replace(co_name=name, co_qualname=name)


def imported_mode_names() -> Namespace:
    """Return the names that imported-mode code has without importing them."""
    import py5

    def getter(name: str) -> Callable[[], object]:
        return lambda: getattr(py5.get_current_sketch(), name)

    names = {name: value for name, value in vars(py5).items() if not name.startswith("_")}
    names["pixels"] = py5.get_current_sketch().pixels
    return names | {name: getter(name) for name in changing_names()}


def for_imported_mode(tree: ast.Module) -> ast.Module:
    """Rewrite `mouse_x` and its like as calls of the getters in `imported_mode_names`."""
    from py5_tools import parsing

    rewritten: ast.Module = parsing.transform_py5_code(tree)
    return rewritten


def is_marked_as_imported_mode(source: str) -> bool:
    """Return whether a helper module has py5's line "# PY5 IMPORTED MODE CODE"."""
    from py5_tools import import_hook

    return import_hook.PY5_IMPORTED_MODE_CODE_MARKER_REGEX.search(source) is not None


def replace_setup_split(find_cutoffs: Callable[[str], tuple[int, int]]) -> None:
    """Choose which lines of `setup` py5 moves to `settings`. See `setup_split.cutoffs`."""
    from py5_tools import split_setup

    py5s: Callable[..., tuple[int, int]] = split_setup.find_cutoffs

    def replacement(code: str, mode: str, static_mode: bool = False) -> tuple[int, int]:
        return py5s(code, mode, static_mode) if static_mode else find_cutoffs(code)

    split_setup.find_cutoffs = replacement
