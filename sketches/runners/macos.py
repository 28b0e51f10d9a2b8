"""What macOS needs: its windows work only while the main thread runs Cocoa's event loop.

That loop never returns. So another thread does the rest of the main thread's work, gets its
Ctrl+C, and ends the process.
"""

import ctypes
import signal
import socket
import sys
import threading
from collections.abc import Callable
from typing import NoReturn

IS_MACOS = sys.platform == "darwin"

_has_window = False


def needs_event_loop() -> bool:
    """Return whether the caller must hand its thread over before a window can open."""
    return IS_MACOS and threading.current_thread() is threading.main_thread()


def run_event_loop(task: Callable[[], object]) -> NoReturn:
    """Run the event loop here, and beside it a task that opens a window.

    py5 has such a loop too, but ends the process without waiting for `exiting` to finish.
    """
    import jpype
    from PyObjCTools import AppHelper

    global _has_window
    _has_window = True

    # Python runs signal handlers in the main thread only, but reports each signal here at once.
    signals, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.fileno())
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda number, frame: None)

    def run() -> None:
        arguments = (signals, threading.get_ident())
        threading.Thread(target=_forward_interrupts, args=arguments, daemon=True).start()
        task()

    # It is a Java thread because Processing asks the thread for its class loader.
    runnable = jpype.JProxy("java.lang.Runnable", {"run": run})
    jpype.JClass("java.lang.Thread")(runnable).start()
    while True:
        AppHelper.runConsoleEventLoop()


def _forward_interrupts(signals: socket.socket, thread: int) -> None:
    """Raise KeyboardInterrupt in a thread at each Ctrl+C."""
    raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc
    while number := signals.recv(1):
        if number[0] == signal.SIGINT:
            raise_in_thread(ctypes.c_ulong(thread), ctypes.py_object(KeyboardInterrupt))


def before_stage() -> None:
    """Keep Java and Processing away from Cocoa, unless a window is open."""
    if IS_MACOS and not _has_window:
        import jpype

        jpype.JClass("java.lang.System").setProperty("java.awt.headless", "true")
        # On a Mac, Processing asks for the desktop whenever a sketch closes, and prints an error.
        applet_class = jpype.JClass("processing.core.PApplet")
        applet_class.platform = jpype.JClass("processing.core.PConstants").OTHER
