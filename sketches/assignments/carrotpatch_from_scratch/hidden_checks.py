"""The other Carrot Patch's hidden checks, at the steps where they belong here."""

from sketches.checks import reused

from ..carrotpatch import hidden_checks as shared

test_another_removal = reused(shared.test_another_removal, "window")
test_other_objects = reused(shared.test_other_objects_under_the_mouse, "planting")
test_a_narrow_animal = reused(shared.test_dragging_a_narrow_animal, "dragging")
test_other_distances = reused(shared.test_other_distances, "hopping")
test_another_carrot = reused(shared.test_hopping_to_another_carrot, "hopping")
test_later_wolves = reused(shared.test_later_wolves, "wolf")
test_other_sides = reused(shared.test_wolves_on_other_sides, "watching")
test_a_meal_elsewhere = reused(shared.test_a_meal_elsewhere, "eating")
