"""See what a sketch draws, while it goes on drawing for real."""


def calls_in_frame(stage, *names):
    """Draw a frame, and give (name, *arguments) for each call of these drawing methods."""
    sketch, calls = stage.sketch, []

    def spy(name):
        def call(*args):
            calls.append((name, *args))
            return getattr(type(sketch), name)(sketch, *args)

        return call

    for name in names:
        setattr(sketch, name, spy(name))
    try:
        stage.step()
    finally:
        for name in names:
            delattr(sketch, name)
    return calls


def texts(stage):
    """Draw a frame, and give the texts in it."""
    return [call[1] for call in calls_in_frame(stage, "text")]


def contrast(first, second):
    """Give the WCAG contrast ratio of two RGB colours, from 1 to 21."""

    def luminance(colour):
        parts = [value / 255 for value in colour[:3]]
        red, green, blue = (
            v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in parts
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    return max(luminance(first), luminance(second)) / min(luminance(first), luminance(second))
