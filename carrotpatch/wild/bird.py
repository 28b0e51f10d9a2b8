"""A new animal: a bird that keeps watch for the rabbits."""

from typing_extensions import override

from carrotpatch.wild.wild_animal import BOTTOM, LEFT, RIGHT, WildAnimal
from carrotpatch.wild.wild_rabbit import WildRabbit
from carrotpatch.wolf import Wolf

# These are places in the background's trees.
PERCHES = ((40, 100), (88, 84), (160, 112), (660, 116), (716, 84), (760, 100))


class Bird(WildAnimal):
    """A bird that flies out over the garden, returns to a tree, and rests there."""

    PICTURE = "images/bird.png"
    TOP = 50  # A bird may go above the horizon.
    SIGHT = 80  # It tweets at a wolf that is this many pixels away.
    EARSHOT = 110  # A rabbit that is this many pixels away hears the tweet.
    TWEET_STEPS = 10  # A tweet lasts for this many steps.

    def __init__(self) -> None:
        """Make a bird that is on its way to a perch."""
        super().__init__()
        self.goal = self.rand_gen.choice(PERCHES)
        self._steps_to_rest = 0
        self._steps_to_tweet = 0

    @override
    def live(self) -> None:
        """Fly or rest. Then go on with a tweet, or else look out for wolves."""
        self._fly()
        if self._steps_to_tweet > 0:
            self._steps_to_tweet -= 1
        else:
            self._keep_watch()

    def _fly(self) -> None:
        """Fly toward the goal. On arriving, choose the next goal, but rest first on a perch."""
        x, y = self.goal
        if self.distance(x, y) > 2:
            self.go_towards(x, y, speed=2.4)
            self._steps_to_rest = 150
        elif self.goal not in PERCHES:
            self.goal = self.rand_gen.choice(PERCHES)
        elif self._steps_to_rest > 0:
            self._steps_to_rest -= 1
        else:
            self.goal = self.rand_gen.randrange(LEFT, RIGHT), self.rand_gen.randrange(250, BOTTOM)

    def _keep_watch(self) -> None:
        """Tweet if a wolf is in sight, and warn the rabbits that can hear."""
        wolf = self.nearest(Wolf, self.SIGHT)
        if wolf is None:
            self.words = ""
            return
        self.words = "Tweet!"
        self._steps_to_tweet = self.TWEET_STEPS
        x, y = wolf.get_x(), wolf.get_y()
        for rabbit in self.near(WildRabbit, self.EARSHOT):
            rabbit.warn(x, y)
