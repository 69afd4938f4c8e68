"""The sides' colours on a dark ground, which the screens and the map's picture share."""

from typing import Final

# Indexed by Side, so the neutrals' is the last.
SIDE_COLOURS: Final = ("#5fafff", "#ffd75f", "#875fff", "#00d787", "#d700af", "#ffffff", "#8a8a8a")
