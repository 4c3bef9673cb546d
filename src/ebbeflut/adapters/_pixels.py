"""The picture of a position as an array of pixels."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import ebbeflut as ef
from ebbeflut._extras import needs_extra

with needs_extra("pettingzoo"):
    import numpy as np
    import resvg_py
    from numpy.typing import NDArray
    from PIL import Image, ImageFont


def render_pixels(position: ef.Position) -> NDArray[np.uint8]:
    """Return :func:`~ebbeflut.render_svg`'s picture as rows of red, green and blue."""
    # Use Pillow's own font, since the cards would be blank on a machine without fonts.
    font = cast("ImageFont.FreeTypeFont", ImageFont.load_default(size=10))
    with TemporaryDirectory() as fonts:
        Path(fonts, "font.ttf").write_bytes(font.font_bytes)
        png = resvg_py.svg_to_bytes(
            ef.render_svg(position, mark_clashes=True),
            background="white",
            skip_system_fonts=True,
            font_dirs=[fonts],
            sans_serif_family=font.getname()[0],
        )
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"))
