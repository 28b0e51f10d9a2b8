"""What `sketches.load_sound` returns in a page. sound.js plays it."""

from sketches.web.browser import bridge


class Sound:
    """It has the methods of `sketches.runtime.audio.sound.Sound`."""

    def __init__(self, path: str) -> None:
        self._path, self._volume = path, 1.0
        bridge.page.loadSound(path)

    @property
    def volume(self) -> float:
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        if not 0 <= volume <= 1:
            raise ValueError(f"A volume goes from 0 to 1, so it cannot be {volume}.")
        self._volume = float(volume)
        bridge.page.tell("volume", self._path, self._volume)

    def play(self) -> None:
        bridge.page.tell("play", self._path)

    def loop(self) -> None:
        bridge.page.tell("loop", self._path)

    def stop(self) -> None:
        bridge.page.tell("stop", self._path)
