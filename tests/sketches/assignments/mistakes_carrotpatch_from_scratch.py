"""Typical mistakes of design and inheritance: (step, file, old, new), and words of the message."""

OWN_DRAG = """if self.is_mouse_over():
            self._is_dragging = True
            self._old_mouse_x = self.processing.mouse_x
            self._old_mouse_y = self.processing.mouse_y"""
OWN_GETTER = "    def get_x(self):\n        return self._x\n\n    @staticmethod\n    def get_scan"
OWN_DRAW = "    def draw(self):\n        self.processing.text(self.label, 0, 0)\n\n    @override"

EXPLAINED = {
    (
        1,
        "carrot_patch.py",
        "CarrotPatch(py5.Sketch)",
        "CarrotPatch",
    ): "class CarrotPatch(py5.Sketch):",
    (2, "plant_carrots_button.py", "    @override", OWN_DRAW): "Delete PlantCarrotsButton.draw",
    (
        2,
        "plant_carrots_button.py",
        "self, x: float,",
        "self, label, x: float,",
    ): "number of parameters",
    (3, "animal.py", "class Animal(GUIListener)", "class Animal"): "class Animal(GUIListener):",
    (3, "animal.py", "def get_label", "def getLabel"): "Name it get_label",
    (3, "animal.py", "Animal.processing = processing", "pass"): "Assign to Animal.processing",
    (3, "animal.py", "HORIZON = 200", "HORIZON = 100"): "Animal.HORIZON to be 200",
    (5, "rabbit.py", "super().__init__(Rabbit.RABBIT)", "pass"): "super().__init__(",
    (5, "rabbit.py", "Rabbit.next_id += 1", "self.next_id += 1"): "assign to Rabbit.next_id",
    (
        5,
        "add_rabbit_button.py",
        "class AddRabbitButton",
        "class AddRabitButton",
    ): "Rename it to AddRabbitButton",
    (6, "rabbit.py", "super().mouse_pressed()", OWN_DRAG): "Call super().mouse_pressed()",
    (7, "wolf.py", "class Wolf(Animal)", "class Wolf(Rabbit)"): "class Wolf(Animal):",
    (7, "wolf.py", "    @staticmethod\n    def get_scan", OWN_GETTER): "Delete Wolf.get_x",
    (
        7,
        "wolf.py",
        "    @staticmethod\n    def get_scan_range()",
        "    def get_scan_range(self)",
    ): "@staticmethod",
    (9, "wolf.py", "def action", "def Action"): "Name it action",
    (
        3,
        "carrot_patch.py",
        "Animal.set_processing(self)",
        "pass",
    ): "Animal.processing to be the sketch",
}
MISTAKES = list(EXPLAINED)
