"""The object bench's line along the bottom of the window, with its answer beside it."""

from __future__ import annotations

from typing import Any

from sketches.runners import events
from sketches.widgets.paint import Box
from sketches.xray.model.bench import Bench
from sketches.xray.model.line_editor import LineEditor
from sketches.xray.views.graphics import (
    AMBER,
    CARD,
    CORAL,
    GREY,
    MIST,
    SHADE,
    SKY,
    TEXT,
    YELLOW,
    Font,
    PanelGraphics,
    grown,
)

_FONT = Font("code", 1.1)
_PROMPT = ">>> "
_INVITATION = "Press F2, and call a method"
_MOST_SUGGESTED = 8
# Java's codes for keys.
_BACKSPACE, _TAB, _ENTER, _ESC, _DELETE = 8, 9, 10, 27, 127
_END, _HOME, _LEFT, _UP, _RIGHT, _DOWN = range(35, 41)


class BenchLine:
    """It outlasts a restart, so that its history does."""

    def __init__(self, graphics: PanelGraphics) -> None:
        self.editor = LineEditor()
        self.box = Box(0, 0, 1, 1)
        self.has_keys = False
        self.note = ("", MIST)  # The last answer, or what Tab could complete, and its colour.
        self._graphics = graphics

    def fill(self, callee: str, parameters: list[str]) -> None:
        """Put in a call for the user to finish."""
        self.editor.fill(callee, parameters)
        self.has_keys = True
        self.note = (
            ("Tab goes to the next parameter. " if parameters[1:] else "") + "Enter runs it.",
            MIST,
        )

    def on_key(self, event: Any, bench: Bench) -> str:
        """Take one of Processing's key events. Return the line to run after Enter, or else ""."""
        editor, code, letter = self.editor, event.getKeyCode(), str(event.getKey())
        is_a_shortcut = event.isMetaDown() or (event.isControlDown() and not event.isAltDown())
        if event.getAction() == events.TYPE and letter.isprintable() and not is_a_shortcut:
            editor.type(letter)
        elif event.getAction() != events.PRESS:
            return ""
        elif code == _ENTER:
            return editor.take()
        elif code == _ESC:
            self.has_keys = False
        elif code == _TAB:
            editor.tab(bench.completions)
        elif code in (_BACKSPACE, _DELETE):
            editor.erase(-1 if code == _BACKSPACE else +1)
        elif code in (_UP, _DOWN):
            editor.recall(-1 if code == _UP else +1)
        elif code in (_LEFT, _RIGHT, _HOME, _END):
            places = {_LEFT: editor.start - 1, _RIGHT: editor.end + 1, _HOME: 0}
            editor.move_to(places.get(code, len(editor.text)))
        else:
            return ""
        before = editor.text[: editor.start]
        word, names = bench.completions(before)
        is_in_a_name = self.has_keys and (word or before.endswith(".")) and names != [word]
        self.note = "  ".join(names[:_MOST_SUGGESTED] if is_in_a_name else []), SKY
        return ""

    def show_answer(self, answer: str, *, has_failed: bool) -> None:
        """Show what a line gave."""
        if has_failed:
            self.note = "It failed. The Dispatch tab says why.", CORAL
        else:
            self.note = f"→ {answer or 'None'}", AMBER

    def draw(self) -> None:
        """Draw the line, if it has changed."""
        graphics, editor = self._graphics, self.editor
        look = (editor.text, editor.start, editor.end, self.has_keys, self.note)
        if not graphics.needs_drawing(self, look):
            return
        em, field = graphics.em, self.box._replace(width=round(0.58 * self.box.width))
        graphics.wipe(grown(self.box, 1))
        graphics.box(field, CARD if self.has_keys else SHADE, SKY if self.has_keys else None)
        self._draw_text(grown(field, -0.5 * em, -0.25 * em))
        left = field.x + field.width + 0.7 * em
        (text, colour), room = self.note, self.box.x + self.box.width - left
        while graphics.code_width(text, _FONT) > room:
            text = f"{text[:-2]}…"
        graphics.write(text, left, field.centre[1], _FONT, colour)

    def _draw_text(self, inside: Box) -> None:
        graphics, editor, y = self._graphics, self.editor, inside.centre[1]
        x = graphics.write(_PROMPT, inside.x, y, _FONT, GREY)
        if not (editor.text or self.has_keys):
            graphics.write(_INVITATION, x, y, _FONT, GREY)
            return
        fitting = max(2, int((inside.x + inside.width - x) / graphics.code_width("m", _FONT)))
        first = max(0, editor.end - fitting + 1)  # A long line scrolls, to keep the caret in view.
        left, right = (
            x + graphics.width(editor.text[first:index], _FONT)
            for index in (editor.start, editor.end)
        )
        if self.has_keys:
            mark = inside._replace(x=left, width=max(2, right - left))
            graphics.box(mark, TEXT if left == right else YELLOW, round_by=0)
        graphics.write(editor.text[first : first + fitting], x, y, _FONT, TEXT)
