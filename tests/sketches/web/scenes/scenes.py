"""One scene a frame. Together they use every drawing name that a page has."""

import py5

from sketches import load_image

SCENES, numbers = [], {}
scene = SCENES.append


@scene
def plain_shapes():
    py5.rect(10, 10, 50, 30)
    py5.square(70, 10, 40)
    py5.ellipse(160, 30, 60, 35)
    py5.circle(40, 90, 55)
    py5.triangle(80, 120, 110, 60, 130, 110)
    py5.quad(140, 70, 190, 60, 180, 120, 150, 110)
    py5.rect(10, 140, 80, 45, 14)
    py5.rect(110, 140, 80, 45, 0, 9, 18, 40)


@scene
def modes():
    for index, mode in enumerate((py5.CORNER, py5.CORNERS, py5.CENTER, py5.RADIUS)):
        py5.rect_mode(mode)
        py5.ellipse_mode(mode)
        py5.fill(60 * index, 0, 200, 150)
        py5.rect(50, 50, 30, 40)
        py5.ellipse(140, 140, 50, 30)


@scene
def strokes():
    py5.stroke_weight(14)
    py5.no_fill()
    styles = zip(
        (py5.ROUND, py5.SQUARE, py5.PROJECT), (py5.ROUND, py5.BEVEL, py5.MITER), strict=True
    )
    for index, (cap, join) in enumerate(styles):
        py5.stroke_cap(cap)
        py5.stroke_join(join)
        py5.line(20, 20 + 25 * index, 90, 20 + 25 * index)
        py5.triangle(20 + 62 * index, 170, 35 + 62 * index, 120, 55 + 62 * index, 170)
        py5.point(130, 20 + 25 * index)
    py5.points([[160, 20], [180, 40]])
    py5.lines([[160, 70, 180, 90]])


@scene
def arcs():
    py5.stroke_weight(4)
    py5.arc(50, 50, 80, 60, 0.5, 4.5)
    for place, mode in (((150, 50), py5.OPEN), ((50, 150), py5.CHORD), ((150, 150), py5.PIE)):
        py5.arc(*place, 80, 60, -1, 3, mode)


@scene
def curves():
    py5.stroke_weight(4)
    py5.bezier(10, 10, 190, 10, 10, 90, 120, 90)
    py5.curve(0, 300, 10, 150, 90, 150, 100, 300)
    py5.curve_tightness(-1)
    with py5.begin_shape():
        py5.curve_vertex(100, 100)
        py5.curve_vertices([[110, 120], [150, 110], [180, 160], [130, 190], [100, 100]])
    at = (5, 20, 90, 40, 0.3)
    numbers["curves"] = [py5.bezier_point(*at), py5.bezier_tangent(*at)]
    numbers["curves"] += [py5.curve_point(*at), py5.curve_tangent(*at)]
    py5.curve_tightness(0)


@scene
def polygons():
    with py5.begin_closed_shape():
        py5.vertices([[10, 10], [100, 10], [100, 100], [10, 100]])
        py5.begin_contour()
        py5.vertices([[30, 30], [30, 70], [70, 70]])
        py5.end_contour()
    py5.begin_shape()
    py5.vertex(110, 110)
    py5.bezier_vertex(190, 60, 200, 150, 160, 180)
    py5.quadratic_vertex(60, 200, 60, 130)
    py5.end_shape()


@scene
def an_outline_with_a_hole():
    py5.stroke_weight(16)
    with py5.begin_closed_shape():
        py5.vertices([[20, 20], [180, 20], [180, 180], [20, 180]])
        with py5.begin_contour():
            py5.vertices([[60, 60], [60, 140], [140, 140]])


@scene
def calls_that_draw_nothing():
    py5.rect(10, 10, 40, 40)
    py5.arc(100, 100, -120, 120, 0, 4)
    py5.circle(2**60, 100, 50)
    py5.clear()


@scene
def a_clipped_background():
    py5.clip(40, 40, 90, 70)
    py5.background(0, 0, 120)
    py5.no_clip()


@scene
def a_mirrored_image():
    wolf = load_image(py5, "images/wolf.png")
    py5.image(wolf, 0, 0, 100, 100, wolf.width, 0, 0, wolf.height)
    py5.image(wolf, 100, 100, 100, 100, 0, wolf.height, wolf.width, 0)


@scene
def text_with_no_fill():
    py5.fill(120, 0, 0)
    py5.no_fill()
    py5.text_size(90)
    py5.text("WM", 10, 130)


@scene
def lines_of_small_text():
    sheet = py5.create_graphics(200, 200)
    with sheet.begin_draw():
        sheet.fill(0)
        sheet.text("The quick brown fox jumps over the dog. " * 2, 5, 5, 190, 190)
        numbers["small text"] = [sheet.text_ascent(), sheet.text_descent()]
    py5.image(sheet, 0, 0)


@scene
def kinds_of_shape():
    kinds = (py5.POINTS, py5.LINES, py5.TRIANGLES, py5.TRIANGLE_STRIP, py5.TRIANGLE_FAN)
    py5.stroke_weight(3)
    for index, kind in enumerate((*kinds, py5.QUADS, py5.QUAD_STRIP)):
        with py5.push_matrix(), py5.begin_shape(kind):
            py5.translate(index % 3 * 65, index // 3 * 65)
            py5.vertices([[5, 5], [8, 55], [25, 10], [30, 50], [55, 5], [58, 58]])


@scene
def transforms():
    py5.push_matrix()
    py5.translate(60, 30)
    py5.rotate(0.6)
    py5.scale(2, 1.5)
    py5.square(0, 0, 30)
    py5.pop_matrix()
    py5.push()
    py5.shear_x(0.4)
    py5.shear_y(-0.2)
    py5.square(60, 130, 50)
    py5.reset_matrix()
    py5.square(150, 10, 40)
    py5.pop()


@scene
def colours():
    py5.no_stroke()
    ways = [
        (90,),
        (90, 99),
        (255, 0, 0),
        (0, 90, 255, 99),
        ("#F80",),
        ("#00AA5580",),
        (0xFF8800CC,),
    ]
    ways += [(py5.color(9, 200, 30), 128), (300.0,), (py5.lerp_color("#FF0000", "#0000FF", 0.3),)]
    for index, way in enumerate(ways):
        py5.fill(*way)
        py5.rect(20 * index, 0, 20, 100)
    py5.push_style()
    py5.color_mode(py5.HSB, 360, 100, 100, 1)
    for index in range(10):
        py5.fill(36 * index, 80, 90, 0.9)
        py5.rect(20 * index, 100, 20, 100)
    colour = py5.color(200, 50, 70, 0.5)
    parts = (py5.red, py5.green, py5.blue, py5.alpha, py5.hue, py5.saturation, py5.brightness)
    numbers["colours"] = [int(colour), *(part(colour) for part in parts)]
    numbers["colours"] += [int(py5.lerp_color(colour, py5.color(20, 90, 90), 0.4)) & 0xF0F0F0]
    py5.pop_style()
    numbers["colours"] += [int(py5.hex_color(colour)[1:], 16)]


@scene
def blending():
    py5.no_stroke()
    modes = (py5.BLEND, py5.ADD, py5.LIGHTEST, py5.DARKEST, py5.DIFFERENCE, py5.EXCLUSION)
    for index, mode in enumerate((*modes, py5.MULTIPLY, py5.SCREEN)):
        py5.blend_mode(mode)
        py5.fill(200, 30, 120)
        py5.rect(25 * index, 20, 22, 160)
    py5.blend_mode(py5.BLEND)


@scene
def images():
    wolf = load_image(py5, "images/wolf.png")
    py5.image(wolf, 5, 5, 80, 80)
    py5.image(wolf, 110, 5, 80, 80, 10, 10, 90, 90)
    py5.image_mode(py5.CENTER)
    py5.tint(255, 90, 90, 200)
    py5.image(load_image(py5, "images/rabbit.png"), 50, 150)
    py5.no_tint()
    py5.clip(150, 150, 60, 40)
    py5.image(wolf, 150, 150)
    py5.no_clip()


@scene
def graphics():
    sheet = py5.create_graphics(100, 80)
    with sheet.begin_draw():
        sheet.background(0)
        sheet.clear()
        sheet.stroke(200, 0, 0)
        sheet.stroke_weight(6)
        sheet.circle(50, 40, 60)
    py5.image(sheet, 0, 0)
    py5.image(sheet, 70, 100)


@scene
def aligned_text():
    py5.fill(0)
    py5.text_size(20)
    for index, down in enumerate((py5.TOP, py5.CENTER, py5.BASELINE, py5.BOTTOM)):
        py5.text_align((py5.LEFT, py5.CENTER, py5.RIGHT)[index % 3], down)
        py5.text(("Ab\ncd", 12, 3.14159, "Wavy")[index], 100, 10 + 55 * index)
    numbers["text"] = [py5.text_ascent(), py5.text_descent(), round(py5.text_width("Wavy fi"))]


@scene
def text_in_a_box():
    py5.fill(0)
    font = py5.create_font("SansSerif.bold", 16)
    numbers["font"] = [font.ascent(), font.descent()]
    numbers["font"] += [py5.create_font("SansSerif", 40, True, "m").width("m")]
    py5.text_font(font)
    py5.text_leading(30)
    py5.text("one two three four five six seven eight", 10, 10, 110, 90)
    py5.text_align(py5.CENTER, py5.CENTER)
    py5.text("nine ten", 100, 110, 60, 80)


@scene
def arithmetic():
    py5.random_seed(2026)
    numbers["random"] = [py5.random(), py5.random(3, 9), py5.random_choice([1, 2, 3, 4])]
    numbers["random"] += [int(py5.random_int(-5, 1000)) for _ in range(9)]
    py5.noise_seed(7)
    numbers["noise"] = [py5.noise(0.5), py5.noise(1.25, 2.75), py5.noise(-1.5, 2.25, 9.125)]
    py5.noise_detail(2, 0.25)
    numbers["noise"] += [py5.noise(3.375)]
    vector, other = py5.Py5Vector2D(3, 4), py5.Py5Vector(-1, 2)
    vector += other / 4
    vector.yx = vector
    numbers["vector"] = [*vector.copy.set_limit(2), *vector.copy.rotate(1), vector.heading]
    numbers["vector"] += [vector.dist(other), vector.dot(other), vector.angle_between(other)]
    numbers["vector"] += [*vector.lerp(other, 0.2), *vector.norm, vector.mag_sq, *(2 - vector)]
    numbers["maths"] = [py5.remap(2, 0, 8, 5, 1), float(py5.constrain(9, 0, 4)), py5.mag(3, 4)]
    numbers["maths"] += [py5.dist(0, 1, 4, 4), py5.lerp(2, 4, 0.5), int(py5.floor(-1.5))]
    py5.circle(100, 100, 30)


def setup():
    py5.size(200, 200)


def draw():
    py5.background(140, 190, 160)
    with py5.push():
        SCENES[(py5.frame_count - 1) % len(SCENES)]()


py5.run_sketch()
