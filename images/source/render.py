"""Render the SVG drawings in this folder to the PNG files in images/.

pip install -e ".[art]"
python images/source/render.py
"""

import io
from pathlib import Path

import resvg_py
from PIL import Image

SOURCES = Path(__file__).parent
OVERSAMPLING = 4  # Drawing large and then shrinking gives the smoothest edges.


def render(drawing: Path, folder: Path, zoom: int) -> None:
    """Write one drawing as a PNG, at `zoom` times the size that the drawing states."""
    png = resvg_py.svg_to_bytes(
        svg_path=str(drawing), resources_dir=str(SOURCES), zoom=OVERSAMPLING * zoom
    )
    picture = Image.open(io.BytesIO(bytes(png))).reduce(OVERSAMPLING)
    if picture.getchannel("A").getextrema()[0] == 255:
        picture = picture.convert("RGB")  # Java draws an opaque image faster.
    picture.save(folder / f"{drawing.stem}.png", optimize=True)


if __name__ == "__main__":
    for path in sorted(SOURCES.glob("*.svg")):
        render(path, SOURCES.parent, zoom=1)
        render(path, SOURCES.parent / "large", zoom=3)  # For --full-screen.
