"""A virtual screen, and real windows on it that xdotool clicks and types in."""

import contextlib
import ctypes
import os
import random
import re
import subprocess
import sys
import tempfile
import time

from PIL import ImageGrab

from tests.commands import ROOT, environment, wait_for

TOOLS = ("Xvfb", "xdotool", "xwininfo")


@contextlib.contextmanager
def virtual_screen(size="1600x1000x24"):
    """Start Xvfb on a free display, and give the display's name."""
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", size, "-noreset"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        try:
            with os.fdopen(reader) as pipe:
                yield f":{int(pipe.readline())}"
        finally:
            server.terminate()


@contextlib.contextmanager
def managed_screen(size):
    """Start Xvfb with a window manager on it, and give the display's name."""
    with virtual_screen(size) as display:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(["openbox"], env=environment(DISPLAY=display), **quiet) as manager:
            try:
                check = ("xprop", "-root", "_NET_SUPPORTING_WM_CHECK")
                wait_for(lambda: "window id" in x_tool(display, *check), "the window manager")
                yield display
            finally:
                manager.terminate()


class Program:
    """A Python process with a window. What it prints is in `output`."""

    def __init__(self, display, *args, env=None, cwd=ROOT, executable=sys.executable):
        self.display = display
        self._log = tempfile.TemporaryFile()  # noqa: SIM115  (stop() closes it.)
        self.process = subprocess.Popen(
            [executable, *map(str, args)],
            env=environment(DISPLAY=display, **(env or {})),
            cwd=cwd,
            stdout=self._log,
            stderr=subprocess.STDOUT,
        )

    @property
    def output(self):
        return os.pread(self._log.fileno(), 1 << 24, 0).decode()

    def window(self, title, focus=True):
        """Wait for the window with this title to show."""

        def find():
            assert self.process.poll() is None, self.output
            return x_tool(
                self.display, "xdotool", "search", "--onlyvisible", "--name", f"^{title}$"
            )

        number = int(wait_for(find, f"a window named {title}").split()[-1])
        return Window(self.display, number, focus)

    def stop(self):
        self.process.kill()
        self.process.wait()
        self._log.close()


class Window:
    """A window on the screen. With no window manager, its corner is the canvas's corner."""

    def __init__(self, display, number, focus=True):
        self.display, self.number = display, number
        if focus:
            self.focus()

    def focus(self):
        """Give the window the keyboard. Java passes it on to a child window of its own."""

        def has_keyboard():
            self._send_protocol(b"WM_TAKE_FOCUS")
            time.sleep(0.1)
            focused = x_tool(self.display, "xdotool", "getwindowfocus", "-f").strip()
            return (
                f"{int(focused or 0):#x} "
                in x_tool(self.display, "xwininfo", "-children", "-id", self.number).partition(
                    "child"
                )[2]
            )

        wait_for(has_keyboard, "the keyboard")

    @property
    def box(self):
        text = x_tool(self.display, "xwininfo", "-id", self.number)
        names = ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")
        x, y, width, height = (int(re.search(rf"{name}: +(-?\d+)", text)[1]) for name in names)
        return x, y, x + width, y + height

    def screenshot(self):
        return ImageGrab.grab(self.box, xdisplay=self.display).convert("RGB")

    def move(self, x, y):
        left, top, _, _ = self.box
        self._xdotool("mousemove", "--", left + x, top + y)

    def click(self, x, y):
        self.move(x, y)
        self._xdotool("click", 1)

    def drag(self, x0, y0, x1, y1):
        self.move(x0, y0)
        self._xdotool("mousedown", 1)
        self.move(x1, y1)
        self._xdotool("mouseup", 1)

    def key(self, *keys):
        self._xdotool("key", "--delay", 60, *keys)

    def type(self, text, delay=120):
        self._xdotool("type", "--delay", delay, text)

    def resize_often(self, count):
        """Do what dragging the window's corner does. This needs a window manager."""
        chance = random.Random(1)
        for _ in range(count // 50):
            sizes = [(chance.randrange(500, 1200), chance.randrange(300, 680)) for _ in range(50)]
            steps = [("windowsize", self.number, *size, "sleep", 0.008) for size in sizes]
            x_tool(self.display, "xdotool", *(word for step in steps for word in step))

    def close(self):
        """Ask the window to close, as a window manager's close button does."""
        self._send_protocol(b"WM_DELETE_WINDOW")

    def _send_protocol(self, name):
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        connection = ctypes.c_void_p(x11.XOpenDisplay(self.display.encode()))
        protocols = x11.XInternAtom(connection, b"WM_PROTOCOLS", 0)
        request = x11.XInternAtom(connection, name, 0)
        # An XClientMessageEvent: type, serial, sent, display, window, message, format, data.
        event = (ctypes.c_long * 24)(33, 0, 1, 0, self.number, protocols, 32, request)
        x11.XSendEvent(connection, ctypes.c_ulong(self.number), 0, ctypes.c_long(0), event)
        x11.XCloseDisplay(connection)

    def _xdotool(self, *args):
        x_tool(self.display, "xdotool", *args)
        time.sleep(0.05)


def x_tool(display, *command):
    env = environment(DISPLAY=display, LC_ALL="C.UTF-8")
    result = subprocess.run(list(map(str, command)), env=env, capture_output=True, timeout=30)
    return result.stdout.decode(errors="replace")
