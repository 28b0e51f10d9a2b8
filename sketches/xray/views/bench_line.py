"""The object bench: its last few lines with their answers, over the line that is being typed."""

from __future__ import annotations

from typing import Any

from sketches.runners import events
from sketches.widgets.paint import Box
from sketches.xray.model.bench import Answer, Bench
from sketches.xray.model.line_editor import LineEditor
from sketches.xray.views import layout
from sketches.xray.views.graphics import (
    BLUE,
    CARD,
    GREEN,
    GREY,
    PURPLE,
    RED,
    SHADE,
    SKY,
    TEXT,
    YELLOW,
    Font,
    PanelGraphics,
    grown,
)
from sketches.xray.views.list_view import ListView
from sketches.xray.views.rows import Row, remark

_FONT = Font("code")
_PROMPT = ">>> "
_INVITATION = "The bench: press F2, and type a line of Python."
_MOST_ROWS = 60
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
        self.note = ""  # Such as what Tab could complete.
        self.history = ListView(graphics)
        self._rows: list[Row] = []
        self._newest = 0  # The index of the last line's first row.
        self._scrolled_for: object = None
        self._graphics = graphics

    def fill(self, callee: str, parameters: list[str]) -> None:
        """Put in a call for the user to finish."""
        self.editor.fill(callee, parameters)
        self.has_keys = True
        more = "Tab goes to the next parameter. " if parameters[1:] else ""
        self.note = f"{more}Enter runs it."

    def on_key(self, event: Any, bench: Bench) -> str:
        """Take one of Processing's key events. Return the line to run after Enter, or else ""."""
        editor, code, letter = self.editor, event.getKeyCode(), str(event.getKey())
        is_a_shortcut = event.isMetaDown() or (event.isControlDown() and not event.isAltDown())
        if event.getAction() == events.TYPE and letter.isprintable() and not is_a_shortcut:
            editor.type(letter)
        elif event.getAction() != events.PRESS:
            return ""
        elif is_a_shortcut and code == ord("A"):
            editor.select_all()
        elif code == _ENTER:
            self.note = ""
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
        self.note = "  ".join(names[:_MOST_SUGGESTED] if is_in_a_name else [])
        return ""

    def add(self, answer: Answer) -> None:
        """Show what a line has printed, and what it gave."""
        self._rows = self._rows[-_MOST_ROWS:]
        self._newest, printed = len(self._rows), answer.printed.splitlines()
        self._rows.append(Row(((_PROMPT, GREY), (answer.line, TEXT))))
        self._rows += [remark(line[:500], BLUE) for line in printed[:_MOST_ROWS]]
        colour = RED if answer.has_failed else GREEN
        self._rows += [remark(line, colour) for line in answer.result.splitlines()]

    def draw(self) -> None:
        """Draw what has changed."""
        graphics, editor, em = self._graphics, self.editor, self._graphics.em
        upper, field = layout.split_down(self.box, self.box.height - 2 * em, em / 2)
        rows = self._rows + ([remark(self.note, PURPLE)] if self.note else [])
        if self._scrolled_for != (look := (self._rows[-1:], len(rows), self.note, upper)):
            self._scrolled_for, self.history.top = look, len(rows) * 9
            last = range(len(rows) - 1 if self.note else self._newest, len(rows))
            self.history.bring_into_view(rows, upper, last)
        self.history.draw(rows or [remark(_INVITATION)], upper)
        if graphics.needs_drawing(self, (editor.text, editor.start, editor.end, self.has_keys)):
            graphics.wipe(grown(field, 1))
            graphics.box(field, CARD if self.has_keys else SHADE, SKY if self.has_keys else None)
            self._draw_text(grown(field, -0.6 * em, -0.25 * em))

    def _draw_text(self, inside: Box) -> None:
        graphics, editor, y = self._graphics, self.editor, inside.centre[1]
        x = graphics.write(_PROMPT, inside.x, y, _FONT, GREY)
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
