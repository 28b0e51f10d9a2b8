"""Random numbers and noise. With a seed, they are the numbers that py5 gives."""

import math
import random
from collections.abc import Sequence
from typing import Any

_WORD, _LONG = 2**32 - 1, 2**64 - 1
_NOISE_VALUES = 4096


class _Pcg64(random.Random):
    """NumPy's default generator: PCG with 128 bits of state, seeded as its SeedSequence does."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        words = _seed_words(seed)
        longs = [low | high << 32 for low, high in zip(words[::2], words[1::2], strict=True)]
        self._increment = (longs[2] << 64 | longs[3]) << 1 | 1
        self._state = self._increment + (longs[0] << 64 | longs[1])
        self._spare_word: int | None = None
        self._next_long()

    def _next_long(self) -> int:
        state = (self._state * 0x2360ED051FC65DA44385DF649FCCF645 + self._increment) % 2**128
        self._state, folded, turn = state, (state >> 64 ^ state) & _LONG, state >> 122
        return (folded >> turn | folded << 64 - turn) & _LONG

    def _next_word(self) -> int:
        word, self._spare_word = self._spare_word, None
        if word is None:
            self._spare_word, word = divmod(self._next_long(), 2**32)
        return word

    def random(self) -> float:
        return (self._next_long() >> 11) / 2**53

    def randint(self, a: int, b: int) -> int:
        """Use Lemire's method, as NumPy does for a range that fits in 32 bits."""
        count = b - a + 1
        if not 1 < count <= _WORD:
            return super().randint(a, b) if count != 1 else a
        while (product := self._next_word() * count) & _WORD < 2**32 % count:
            pass
        return a + (product >> 32)


def _seed_words(seed: int) -> list[int]:
    factor = 0x43B0D7E5

    def hashed(value: int, multiplier: int = 0x931E8875) -> int:
        nonlocal factor
        value, factor = value ^ factor, factor * multiplier & _WORD
        value = value * factor & _WORD
        return value ^ value >> 16

    pool = [hashed(seed >> 32 * index & _WORD) for index in range(4)]
    for source in range(4):
        for other in (index for index in range(4) if index != source):
            mixed = (0xCA01F9DD * pool[other] - 0x4973F715 * hashed(pool[source])) & _WORD
            pool[other] = mixed ^ mixed >> 16
    factor = 0x8B51F9DD
    return [hashed(pool[index % 4], 0x58F38DED) for index in range(8)]


def _noise_values(seed: int) -> list[float]:
    """Return the first numbers of java.util.Random's nextFloat()."""
    state, values = (seed ^ 0x5DEECE66D) % 2**48, []
    for _ in range(_NOISE_VALUES):
        state = (state * 0x5DEECE66D + 11) % 2**48
        values.append((state >> 24) / 2**24)
    return values


def _eased(part: float) -> float:
    """Processing looks the cosine up in steps of half a degree."""
    return 0.5 * (1 - math.cos(int(part * 360) * math.pi / 360))


class Chance:
    """A sketch's own generators."""

    _py5_random = random.Random()
    _py5_noise: Sequence[float] = ()
    _py5_octaves, _py5_falloff = 4, 0.5

    def random_seed(self, seed: int) -> None:
        if seed < 0:
            raise ValueError("A seed cannot be negative.")
        self._py5_random = _Pcg64(seed)

    def random(self, *limits: float) -> float:
        low, high = (0, *limits) if len(limits) == 1 else limits or (0, 1)
        if high < low:
            raise ValueError("The high limit of random() is below the low one.")
        return self._py5_random.uniform(low, high)

    def random_int(self, *limits: int) -> int:
        return self._py5_random.randint(*((0, *limits) if len(limits) == 1 else limits or (0, 1)))

    def random_choice(self, seq: Sequence[Any]) -> Any:
        return seq[self._py5_random.randint(0, len(seq) - 1)] if len(seq) else None

    def random_gaussian(self, loc: float = 0, scale: float = 1, /) -> float:
        return self._py5_random.gauss(loc, scale)

    def random_sample(self, seq: Sequence[Any], size: int = 1, replace: bool = True) -> list[Any]:
        choose = self._py5_random.choices if replace else self._py5_random.sample
        return choose(seq, k=size) if len(seq) else []

    def random_permutation(self, seq: Sequence[Any]) -> list[Any]:
        return self._py5_random.sample(list(seq), len(seq))

    def noise_seed(self, seed: int) -> None:
        self._py5_noise = _noise_values(seed)

    def noise_detail(self, octaves: int, falloff: float = 0) -> None:
        self._py5_octaves = octaves if octaves > 0 else self._py5_octaves
        self._py5_falloff = falloff if falloff > 0 else self._py5_falloff

    def noise(self, x: float, y: float = 0, z: float = 0, /) -> float:
        """Return Processing's value noise: a grid of random values, blended, at several scales."""
        values = self._py5_noise = self._py5_noise or _noise_values(random.getrandbits(48))
        x, y, z, total, strength = abs(x), abs(y), abs(z), 0.0, 0.5
        for _ in range(self._py5_octaves):
            corner, across = int(x) + 16 * int(y) + 256 * int(z), _eased(x % 1)
            rows = []
            for start in (corner, corner + 16, corner + 256, corner + 272):
                left, right = values[start % _NOISE_VALUES], values[(start + 1) % _NOISE_VALUES]
                rows.append(left + across * (right - left))
            down = _eased(y % 1)
            near, far = rows[0] + down * (rows[1] - rows[0]), rows[2] + down * (rows[3] - rows[2])
            total += strength * (near + _eased(z % 1) * (far - near))
            x, y, z, strength = 2 * x, 2 * y, 2 * z, strength * self._py5_falloff
        return total
