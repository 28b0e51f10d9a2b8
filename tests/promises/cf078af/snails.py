from carrotpatch.wild import WildAnimal, WildCarrots, WildPatch, WildWolf


class Snail(WildAnimal):
    PICTURE = "images/snail.png"

    def live(self):
        carrot = WildCarrots.nearest(self)
        self.words = ""
        if self.nearest(WildWolf, 60):
            self.words = "Nobody home"
        elif carrot is None:
            self.wander(0.3)
        else:
            index, x, y = carrot
            self.go_towards(x, y, 0.5)
            if self.is_close(x, y, 10):
                WildCarrots.remove(index)


class SnailPatch(WildPatch):
    def populate(self):
        super().populate()
        for _ in range(3):
            self.objects.append(Snail())
