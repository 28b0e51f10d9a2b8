"""Short ways to look at a Carrot Patch."""

from carrotpatch import Animal, Carrots
from tests.spies import calls_in_frame

PLANT, ADD_RABBIT, ADD_WOLF, RESTART = (43, 16), (129, 16), (215, 16), (301, 16)


def where(animal):
    return animal.get_x(), animal.get_y()


def animals(stage):
    return [thing for thing in stage.sketch.objects if isinstance(thing, Animal)]


def put(stage, kind, x, y):
    animal = kind()
    animal.set_x(x)
    animal.set_y(y)
    stage.sketch.objects.append(animal)
    return animal


def labels(stage):
    return [animal.get_label() for animal in animals(stage)]


def drawn_carrots(stage):
    return [call[2:] for call in calls_in_frame(stage, "image") if call[1] is Carrots._image]
