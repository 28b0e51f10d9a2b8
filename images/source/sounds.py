"""Make the game lesson's two sounds, in sketches/sounds/.

python images/source/sounds.py
"""

import wave
from pathlib import Path

import numpy

RATE = 22050
TUNES = {  # Each note is its pitch in hertz and its length in seconds.
    "catch": [(784, 0.06), (1175, 0.16)],
    "miss": [(392, 0.14), (330, 0.14), (262, 0.3)],
}


def note(pitch: float, seconds: float) -> bytes:
    """Return a plucked tone: it starts at once, and dies away."""
    time = numpy.arange(int(RATE * seconds)) / RATE
    tone = numpy.sin(2 * numpy.pi * pitch * time) + 0.25 * numpy.sin(4 * numpy.pi * pitch * time)
    loudness = numpy.minimum(1, time / 0.004) * (1 - time / seconds) ** 1.5
    return bytes((12000 * tone * loudness).astype("<i2").tobytes())


if __name__ == "__main__":
    for name, notes in TUNES.items():
        with wave.open(
            str(Path(__file__).parents[2] / f"sketches/sounds/{name}.wav"), "wb"
        ) as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(b"".join(note(*one) for one in notes))
