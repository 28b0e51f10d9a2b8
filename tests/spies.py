"""See what a sketch draws, while it goes on drawing for real."""

from sketches.checks import drawing_calls, drawn_texts


def calls_in_frame(stage, *names):
    """Draw a frame, and give (name, *arguments) for each call of these drawing methods."""
    with drawing_calls(stage.sketch, *names) as calls:
        stage.step()
    return calls


def texts(stage):
    """Draw a frame, and give the texts in it."""
    return [text for text, _, _ in drawn_texts(stage)]


def contrast(first, second):
    """Give the WCAG contrast ratio of two RGB colours, from 1 to 21."""

    def luminance(colour):
        parts = [value / 255 for value in colour[:3]]
        red, green, blue = (
            v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in parts
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    return max(luminance(first), luminance(second)) / min(luminance(first), luminance(second))
