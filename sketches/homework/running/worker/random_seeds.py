"""Take the luck out of checking: the same work draws the same random numbers every time."""

import functools
import random
import sys
from typing import Any

import py5

_numpy: Any = sys.modules.get("numpy")  # A py5 that uses it has imported it.
_seeds = random.Random(0)
_noise_seed = 1


def next_seed() -> int:
    """Return the seed for a generator that is made with none of its own."""
    return _seeds.getrandbits(32)


def install() -> None:
    """Give every new generator a seed: Python's, NumPy's, and with those a sketch's."""
    seed, start = random.Random.seed, py5.Sketch.__init__

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, next_seed() if a is None else a, version)

    @functools.wraps(start)
    def seeded_sketch(self: py5.Sketch, *args: Any, **kwargs: Any) -> None:
        start(self, *args, **kwargs)  # type: ignore[no-untyped-call]
        _seed_noise(self)

    random.Random.seed = seeded  # type: ignore[method-assign]
    random.seed = functools.partial(seeded, random.random.__self__)  # type: ignore[attr-defined]
    if _numpy:
        make = _numpy.random.default_rng
        _numpy.random.default_rng = lambda seed=None: make(next_seed() if seed is None else seed)
    py5.Sketch.__init__ = seeded_sketch  # type: ignore[method-assign]


def reseed(seed: int = 1) -> None:
    """Start all the numbers again, so that a check does not depend on those before it."""
    global _noise_seed
    _noise_seed = seed
    _seeds.seed(seed)
    random.seed(seed)
    if _numpy:
        _numpy.random.seed(seed)
    py5.random_seed(seed)  # Module mode's sketch has been made already.
    _seed_noise(py5.get_current_sketch())


def _seed_noise(sketch: py5.Sketch) -> None:
    py5.Sketch.noise_seed(sketch, _noise_seed)
    py5.Sketch.os_noise_seed(sketch, _noise_seed)
