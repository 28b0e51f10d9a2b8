"""One scene a frame, for fonts by name, pixels and NumPy."""

import numpy
import py5

from sketches import load_image

SCENES, numbers = [], {}
scene = SCENES.append


@scene
def the_canvas():
    py5.fill("tomato")
    py5.circle(60, 60, 90)
    py5.load_pixels()
    for index in range(200 * 150, 200 * 180):
        py5.pixels[index] = py5.color(index % 200, 0, 255) if index % 200 < 150 else 0xFFFFFF00
    py5.update_pixels()
    py5.translate(30, 30)
    py5.copy(20, 20, 40, 40, 110, 10, 80, 80)
    py5.set_pixels(120, 100, py5.get_pixels(40, 80, 40, 40))
    for y in range(100, 140):
        for x in range(170, 190):
            py5.set_pixels(x, y, py5.get_pixels(60, 60))
    numbers["canvas"] = [py5.get_pixels(60, 60), py5.get_pixels(-1, 0), len(py5.pixels)]


@scene
def a_sprite_sheet():
    sheet = load_image(py5, "images/wolf.png")
    py5.image(sheet.get_pixels(50, 0, 70, 60), 0, 0, 105, 90)
    other = sheet.copy()
    other.copy(sheet, 50, 0, 70, 60, 0, 0, 40, 40)
    other.load_pixels()
    other.pixels[12000:] = [py5.color(0, 0, 255)] * (len(other.pixels) - 12000)
    other.update_pixels()
    py5.image(other, 100, 0)
    py5.image(sheet, 0, 90)
    numbers["sheet"] = [sheet.get_pixels(80, 90), py5.alpha(sheet.get_pixels(0, 0))]


@scene
def new_images():
    for place, kind in ((10, py5.RGB), (110, py5.ARGB)):
        image = py5.create_image(80, 80, kind)
        for x in range(80):
            for y in range(40):
                image.set_pixels(x, y, py5.color(255, 3 * x, 0, 3 * x))
        py5.image(image, place, 10)
    canvas = py5.create_graphics(50, 50)
    with canvas.begin_draw():
        canvas.background("navy")
        canvas.circle(25, 25, 40)
    py5.image(canvas.get_pixels(), 10, 120)
    py5.image(canvas.copy(), 110, 120)


@scene
def arrays():
    py5.load_np_pixels()
    py5.np_pixels[:50, :, 1] = numpy.arange(200)
    py5.np_pixels[:50, :, 2:] = 0
    py5.update_np_pixels()
    py5.image(py5.create_image_from_numpy(py5.get_np_pixels(0, 30, 90, 40, bands="L"), "L"), 0, 60)
    xs = numpy.linspace(10, 190, 9, dtype="f4")
    for x, y in zip(xs, 150 + 30 * py5.sin(xs), strict=True):
        py5.fill(numpy.int64(x))
        py5.circle(x, y, numpy.int32(18))


@scene
def a_font_that_nobody_has():
    py5.text_font(py5.create_font("DejaVu Sans", 30))
    py5.text("Hello", 10, 60)
    py5.text_font(py5.create_font("No Such Font", 30))
    numbers["font"] = [float(80 < py5.text_width("Wolves") < 120)]


def setup():
    py5.size(200, 200)
    py5.window_move(10, 10)
    py5.get_surface().set_resizable(False)


def draw():
    py5.background(140, 190, 160)
    with py5.push():
        SCENES[(py5.frame_count - 1) % len(SCENES)]()


py5.run_sketch()
