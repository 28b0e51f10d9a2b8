"""Check what Java needs from a Linux desktop. macOS and Windows always have it."""

import ctypes
import os
import sys

from sketches.errors import SketchError, problem
from sketches.startup.java import Java

HEADLESS_VARIABLE = "SKETCHES_HEADLESS"

_USES_X11 = sys.platform not in ("darwin", "win32")

# Each library that Java's windows need, and the Debian package that has it.
_X_LIBRARIES = {
    "libX11.so.6": "libx11-6",
    "libXext.so.6": "libxext6",
    "libXi.so.6": "libxi6",
    "libXrender.so.1": "libxrender1",
    "libXtst.so.6": "libxtst6",
}


def is_told_to_be_headless() -> bool:
    """Return whether the environment says that this process will open no window."""
    return os.environ.get(HEADLESS_VARIABLE) == "1"


def can_open_window(java: Java) -> bool:
    """Say whether `check_window` would pass."""
    try:
        check_window(java)
    except SketchError:
        return False
    return True


def check_window(java: Java) -> None:
    """Raise a SketchError unless this Java can open a window here."""
    if is_told_to_be_headless():
        raise problem(f"No window can open, because {HEADLESS_VARIABLE} is 1.", "unset it.")
    check_display()
    check_x_libraries()
    if _USES_X11 and not (java.home / "lib/libawt_xawt.so").exists():
        raise problem(
            f"The Java in {java.home} is a headless one, which opens no windows.",
            "use the bundled Java, or install a full one (Debian, Ubuntu: default-jre).",
        )


def check_x_libraries() -> None:
    """Raise a SketchError that names each X library that will not load."""
    missing = [name for name in _X_LIBRARIES if _USES_X11 and _load(name) is None]
    if missing:
        packages = " ".join(_X_LIBRARIES[name] for name in missing)
        raise problem(
            f"Java needs X libraries that are missing: {', '.join(missing)}.",
            f"install them (Debian, Ubuntu: sudo apt install {packages}).",
        )


def check_display() -> None:
    """Raise a SketchError unless an X server answers at DISPLAY."""
    if not _USES_X11:
        return
    fix = (
        "run this from a desktop (on Wayland, with XWayland), over `ssh -X`, or under `xvfb-run`. "
        "Tests need no display: see sketches.headless."
    )
    name = os.environ.get("DISPLAY")
    if not name:
        raise problem("There is no display to open a window on: DISPLAY is not set.", fix)
    x11 = _load("libX11.so.6")
    if x11 is None:
        return  # check_x_libraries() reports that.
    x11.XOpenDisplay.restype = ctypes.c_void_p
    connection = x11.XOpenDisplay(None)
    if not connection:
        raise problem(f"There is no display to open a window on: {name} does not answer.", fix)
    # The connection stays open. A bare X server resets when its last client leaves, and would
    # turn Java away while it did.


def check_fonts() -> None:
    """Raise a SketchError if there is no font. Java needs one for any text, even with no window."""
    if not _USES_X11:
        return
    fontconfig = _load("libfontconfig.so.1")
    if fontconfig is not None:
        fontconfig.FcConfigGetFonts.restype = ctypes.POINTER(ctypes.c_int)
        system_fonts = fontconfig.FcConfigGetFonts(None, 0)  # An FcFontSet starts with its size.
        if system_fonts and system_fonts[0] > 0:
            return
    raise problem(
        "Java cannot draw text: fontconfig is missing, or knows no font.",
        "install both (Debian, Ubuntu: sudo apt install fontconfig fonts-dejavu-core).",
    )


def _load(library: str) -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(library)
    except OSError:
        return None
