"""Controls that are drawn inside a sketch. Each holds the sketch as `processing`.

A sketch passes its own hooks on to them. They leave its drawing modes and colours as they were.
"""

from sketches.widgets.dialog import Choice, Dialog
from sketches.widgets.menu_bar import MenuBar, MenuItem
from sketches.widgets.push_button import PushButton
from sketches.widgets.text_field import TextField

__all__ = ["Choice", "Dialog", "MenuBar", "MenuItem", "PushButton", "TextField"]
