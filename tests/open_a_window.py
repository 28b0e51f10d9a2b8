"""Open the Carrot Patch for a second, on any system's own desktop: python -m tests.open_a_window

It exits with 0 only if the window drew its frames and closed as it should.
"""

import sys

import sketches
from carrotpatch import CarrotPatch

FRAMES = 60


class BriefPatch(CarrotPatch):
    def draw(self):
        super().draw()
        if self.frame_count == FRAMES:
            self.exit_sketch()

    def exiting(self):
        print(f"Drew {self.frame_count} frames, at a pixel density of {self.display_density()}.")
        if self.frame_count < FRAMES:
            sys.exit(1)


if __name__ == "__main__":
    sketches.run(BriefPatch)
