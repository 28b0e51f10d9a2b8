"""Load a sound, and play it. On a stage nothing is played, and `stage.sounds` lists the calls."""

from __future__ import annotations

from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from sketches.errors import NOT_FOUND, problem
from sketches.runtime import file_names
from sketches.runtime.paths import PACKAGE, folder_of

if TYPE_CHECKING:
    import py5

SUPPLIED = ("sounds/catch.wav", "sounds/miss.wav")
SUFFIXES = (".wav", ".mp3", ".ogg")


class SoundCall(NamedTuple):
    """What a sketch on a stage has asked of a sound."""

    name: str  # As it was given to `load_sound`.
    action: str  # "play", "loop" or "stop"
    volume: float


logs: WeakKeyDictionary[py5.Sketch, list[SoundCall]] = WeakKeyDictionary()  # Of those on a stage.
_loaded: WeakKeyDictionary[py5.Sketch, dict[str, Sound]] = WeakKeyDictionary()


class Sound:
    """Its `volume` goes from 0 to 1, and can be changed while it plays."""

    def __init__(self, name: str, path: Path, log: list[SoundCall] | None) -> None:
        from sketches.runtime.audio import mixer  # Not at the top: most sketches have no sound.

        self._name, self._log, self._volume = name, log, 1.0
        self._track = mixer.Track(path)

    @property
    def volume(self) -> float:
        """How loud it is."""
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        if not 0 <= volume <= 1:
            raise ValueError(f"A volume goes from 0 to 1, so it cannot be {volume}.")
        self._volume = self._track.volume = float(volume)

    def play(self) -> None:
        """Play it once, from its start. If it is playing already, both are heard."""
        self._do("play")

    def loop(self) -> None:
        """Play it again and again. If it is looping already, nothing changes."""
        self._do("loop")

    def stop(self) -> None:
        """Make it silent."""
        self._do("stop")

    def _do(self, action: str) -> None:
        if self._log is None:
            getattr(self._track, action)()
        else:
            self._log.append(SoundCall(self._name, action, self._volume))


def load_sound(processing: py5.Sketch, name: str) -> Sound:
    """Load a WAV, MP3 or Ogg file. A sketch gets the same sound each time it asks.

    The name is looked for as `load_image` does. In module mode, `processing` may be `py5` itself.
    """
    if isinstance(processing, ModuleType):
        processing = processing.get_current_sketch()
    sounds, name = _loaded.setdefault(processing, {}), str(name)
    if name not in sounds:
        if not name.lower().endswith(SUFFIXES):
            raise problem(
                f"{name} is not a WAV, MP3 or Ogg file.", "save the sound as one of those."
            )
        home = folder_of(processing)
        folders = [home, home / "data", *([PACKAGE] if name in SUPPLIED else []), Path.cwd()]
        path = next(filter(Path.is_file, (folder / name for folder in folders)), None)
        if path is None:
            fix = file_names.advice(name, folders) or f"check its name, or put it in {home}."
            error = problem(f"The sound {name} is missing.", fix)
            setattr(error, NOT_FOUND, name)
            raise error
        sounds[name] = Sound(name, path, logs.get(processing))
    return sounds[name]


def silence(sketch: py5.Sketch) -> None:
    """Stop the sounds of a sketch that has ended."""
    for sound in _loaded.pop(sketch, {}).values():
        sound._track.stop()
