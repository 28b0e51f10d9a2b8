"""The place where an unfinished game waits."""

import os
import sys
from pathlib import Path

from checkers.club.pdn.files import OpenedGame, open_game, save_game

__all__ = ["OpenedGame", "open_game", "resume_path", "save_game"]


def resume_path() -> Path:
    """Give the file of the unfinished game, in this user's own folder."""
    usual = {"darwin": "Library/Application Support", "win32": "AppData/Local"}
    folder = os.environ.get("XDG_STATE_HOME") or Path.home() / usual.get(
        sys.platform, ".local/state"
    )
    return Path(folder, "papplet-classroom", "unfinished.pdn")
