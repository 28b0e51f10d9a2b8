"""Build the mouse and key events that Java's windows would send to a sketch."""

import time
from typing import Any

import jpype

# As in processing.event.MouseEvent.
PRESS, RELEASE, CLICK, DRAG, MOVE, ENTER, EXIT, WHEEL = range(1, 9)
TYPE = 3  # As in processing.event.KeyEvent, whose PRESS and RELEASE are the same.

_BUTTONS = {"left": 37, "middle": 3, "right": 39}
_MODIFIERS = {"shift": 1, "ctrl": 2, "meta": 4, "alt": 8}
_CODED = "\uffff"  # The `key` of a key that types nothing.
_TYPING_KEYS = {
    "backspace": "\b",
    "tab": "\t",
    "enter": "\n",
    "esc": "\x1b",
    "escape": "\x1b",
    "space": " ",
    "delete": "\x7f",
}
_CODED_KEYS = {
    "shift": 16,
    "ctrl": 17,
    "alt": 18,
    "pageup": 33,
    "pagedown": 34,
    "end": 35,
    "home": 36,
    "left": 37,
    "up": 38,
    "right": 39,
    "down": 40,
} | {f"f{number}": 111 + number for number in range(1, 13)}


def button_code(name: str) -> int:
    """Return Processing's number for a mouse button."""
    if name not in _BUTTONS:
        raise ValueError(f"There is no {name!r} button: use one of {', '.join(_BUTTONS)}.")
    return _BUTTONS[name]


def mouse(action: int, x: int, y: int, button: int) -> Any:
    """Make one mouse event."""
    event_class = jpype.JClass("processing.event.MouseEvent")
    return event_class(None, _now(), action, 0, x, y, button, int(action <= CLICK))


def key_tap(key: str) -> list[Any]:
    """Make the events of a key that goes down and comes up."""
    name, modifiers = key, 0
    while (prefix := name.partition("+")[0].lower()) in _MODIFIERS and "+" in name:
        name, modifiers = name.partition("+")[2], modifiers | _MODIFIERS[prefix]

    if name.lower() in _CODED_KEYS:
        return _tap(_CODED, _CODED_KEYS[name.lower()], modifiers)
    character = _TYPING_KEYS.get(name.lower(), name)
    if len(character) != 1:
        names = ", ".join([*_TYPING_KEYS, *_CODED_KEYS])
        raise ValueError(f"There is no key {key!r}: use one character, or one of {names}.")
    if character > _CODED:  # Java's characters have 16 bits, so an emoji comes in two halves.
        halves = character.encode("utf-16-be")
        units = [chr(int.from_bytes(half)) for half in (halves[:2], halves[2:])]
        return [event for unit in units for event in _tap(unit, 0, modifiers)]
    code = ord(character.upper()[0])
    if character.isascii() and character.isalpha():
        if modifiers & _MODIFIERS["ctrl"]:
            character = chr(code - ord("A") + 1)
        elif character.isupper() or modifiers & _MODIFIERS["shift"]:
            character, modifiers = character.upper(), modifiers | _MODIFIERS["shift"]
    elif not (character.isascii() and (character.isdigit() or character in _TYPING_KEYS.values())):
        code = 0  # It depends on the keyboard. Its ASCII number would pass for an arrow key's.
    return _tap(character, code, modifiers)


def _tap(character: str, code: int, modifiers: int) -> list[Any]:
    event_class = jpype.JClass("processing.event.KeyEvent")
    actions = (PRESS, RELEASE) if character == _CODED else (PRESS, TYPE, RELEASE)
    key = jpype.JChar(ord(character))
    return [
        event_class(None, _now(), action, modifiers, key, 0 if action == TYPE else code)
        for action in actions
    ]


def _now() -> int:
    return time.time_ns() // 1_000_000
