"""Add up the sounds that are playing, and hand them to the sound device, if there is one."""

from __future__ import annotations

import atexit
import contextlib
import functools
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path

import miniaudio
import numpy
from numpy.typing import NDArray

from sketches.errors import problem

_RATE, _CHANNELS = 44100, 2
_MOST_VOICES = 32  # A sketch that plays a sound in every frame would pile up many more.
_MILLISECONDS = 50  # Of sound in each block. A busy `draw` can keep the mixer waiting for less.


class Track:
    """A decoded file."""

    def __init__(self, path: Path) -> None:
        self.volume = 1.0
        try:
            self.samples = _decoded(path.read_bytes())
        except miniaudio.MiniaudioError:
            fix = "save it again as a WAV, an MP3 or an Ogg Vorbis file."
            raise problem(f"The sound {path} cannot be read.", fix) from None

    def play(self, *, loops: bool = False) -> None:
        """Start one more voice."""
        _open_the_device()
        for oldest in [voice for voice in _voices if not voice.loops][:-_MOST_VOICES]:
            _end(oldest)
        if len(self.samples):
            _voices.append(_Voice(self, loops))

    def loop(self) -> None:
        """Start a voice that repeats, unless there is one."""
        if not any(voice.track is self and voice.loops for voice in _voices.copy()):
            self.play(loops=True)

    def stop(self) -> None:
        """End all of its voices."""
        for voice in _voices.copy():
            if voice.track is self:
                _end(voice)


@dataclass(eq=False)
class _Voice:
    track: Track
    loops: bool
    position: int = 0


_voices: list[_Voice] = []  # The device's thread reads this too.


def _end(voice: _Voice) -> None:
    with contextlib.suppress(ValueError):
        _voices.remove(voice)


@functools.lru_cache(maxsize=8)  # Each check loads the same files.
def _decoded(content: bytes) -> NDArray[numpy.int16]:
    samples = miniaudio.decode(content, nchannels=_CHANNELS, sample_rate=_RATE).samples
    return numpy.frombuffer(samples, numpy.int16).reshape(-1, _CHANNELS)


def _blocks() -> Generator[bytes, int, None]:
    count = yield b""
    while True:
        block = numpy.zeros((count, _CHANNELS), numpy.float32)
        for voice in _voices.copy():
            samples, wanted = voice.track.samples, numpy.arange(count) + voice.position
            wanted = wanted % len(samples) if voice.loops else wanted[wanted < len(samples)]
            block[: len(wanted)] += samples[wanted] * voice.track.volume
            voice.position += count
            if voice.position >= len(samples) and not voice.loops:
                _end(voice)
        count = yield block.clip(-32768, 32767).astype(numpy.int16).tobytes()


@functools.cache
def _open_the_device() -> None:
    """With no device, the sketch runs on in silence."""
    with contextlib.suppress(miniaudio.MiniaudioError):
        device = miniaudio.PlaybackDevice(
            nchannels=_CHANNELS, sample_rate=_RATE, buffersize_msec=_MILLISECONDS
        )
        blocks = _blocks()
        next(blocks)
        device.start(blocks)
        atexit.register(device.close)
