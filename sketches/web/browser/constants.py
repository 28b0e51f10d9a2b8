"""Those of Processing's constants that the page itself acts on. A sketch gets py5's own."""

CORNER, CORNERS, RADIUS, CENTER = range(4)
LEFT, RIGHT, TOP, BOTTOM, BASELINE = 37, 39, 101, 102, 0
RGB, HSB = 1, 3
OPEN, CHORD, PIE, CLOSE = 1, 2, 3, 2
POINTS, LINES, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN = 3, 5, 9, 10, 11
TRIANGLE, QUAD, QUADS, QUAD_STRIP, POLYGON = 8, 16, 17, 18, 20

# Each of these gives the canvas's word for a constant.
CAPS = {1: "butt", 2: "round", 4: "square"}
JOINS = {8: "miter", 2: "round", 32: "bevel"}
BLENDS = {1: "source-over", 2: "lighter", 8: "lighten", 16: "darken", 32: "difference"}
BLENDS |= {64: "exclusion", 128: "multiply", 256: "screen"}
CURSORS = {0: "default", 1: "crosshair", 2: "text", 3: "wait", 12: "pointer", 13: "move"}
