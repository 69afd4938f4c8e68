"""A picture of the map, to post. It is drawn from the public View, so it can hold no secret.

- `svg`: shapes and text as SVG elements, and turning an SVG into a PNG.
- `signs`: the signs for planets, fleets and lanes.
- `galaxy`: where each sign and name goes.
- `page`: the whole picture, with its heading, scores and key.
"""

from nineTox.chronicle.picture.page import map_svg
from nineTox.chronicle.picture.svg import as_png

__all__ = ["as_png", "map_svg"]
