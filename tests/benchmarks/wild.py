"""Whether rabbits and wolves both last in the wild patch, and its memory over a long run. Linux.

python -m tests.benchmarks.wild
"""

from carrotpatch import Animal, Rabbit, Wolf
from carrotpatch.wild import WildPatch
from sketches.headless import play
from tests.benchmarks.measure import print_memory


def survival():
    survivors = 0
    for seed in range(1, 11):
        Animal.rand_gen.seed(seed)
        with play(WildPatch) as stage:
            counts = [stage.sketch.step() or stage.sketch.census() for _ in range(10_000)]
        rabbits, wolves = ([count[name] for count in counts] for name in ("rabbits", "wolves"))
        survivors += bool(rabbits[-1] and wolves[-1])
        print(f"{seed}: rabbits {min(rabbits)}-{max(rabbits)}, wolves {min(wolves)}-{max(wolves)}")
    print(f"both survive 10,000 steps on {survivors} of 10 seeds (aim: 8)", flush=True)


def memory():
    Animal.rand_gen.seed(1)
    with play(WildPatch) as stage:
        for frames in range(10_000, 50_001, 10_000):
            stage.step(10_000)
            print_memory(frames)
    print(f"{Rabbit.next_id + Wolf.next_id - 2} animals lived")


if __name__ == "__main__":
    survival()
    memory()
