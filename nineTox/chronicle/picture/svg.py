"""Shapes and text as SVG elements, and turning an SVG into a PNG."""

import json
import subprocess
import sys
from collections.abc import Iterable
from html import escape
from math import cos, sin, tau
from typing import Final

from nineTox.chronicle.text_map import width_of
from nineTox.errors import GameError

_NARROW: Final = frozenset(" .,:;'!|·()fijlrtI")
_BROAD: Final = frozenset("MWmw@")
_RENDER: Final = """\
import json, sys, resvg_py
sys.stdout.buffer.write(bytes(resvg_py.svg_to_bytes(**json.load(sys.stdin))))
"""


def element(name: str, *children: str, **attributes: str | float) -> str:
    """An element, in whose attributes' names "_" stands for "-". Its children are markup."""
    values = {
        key: f"{round(it, 2):g}" if isinstance(it, float) else str(it)
        for key, it in attributes.items()
    }
    listed = "".join(f' {key.replace("_", "-")}="{escape(it)}"' for key, it in values.items())
    return f"<{name}{listed}>{''.join(children)}</{name}>" if children else f"<{name}{listed}/>"


def placed(x: float, y: float, *children: str, scale: float = 1) -> str:
    return element("g", *children, transform=f"translate({x:.1f} {y:.1f}) scale({scale:.4g})")


def text(words: str, x: float, y: float, size: int, fill: str, **style: str | float) -> str:
    """A line of plain text, whose middle is at height `y`."""
    legal = "".join(each for each in words if each not in "\ufffe\uffff")  # which XML forbids
    return element(
        "text", escape(legal), x=x, y=y + size * 0.35, font_size=size, fill=fill, **style
    )


def text_width(words: str, size: int) -> float:
    """About how wide a line is. A reader may have any font, so this errs on the wide side."""

    def ems(char: str) -> float:
        if char in _NARROW:
            return 0.33
        return 0.95 if char in _BROAD else (0.7 if char.isupper() else 0.58) * width_of(char)

    return size * sum(map(ems, words))


def polygon(corners: Iterable[tuple[float, float]], **style: str | float) -> str:
    return element("polygon", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in corners), **style)


def around(radii: Iterable[float], turned: float = 0) -> list[tuple[float, float]]:
    """Corners at even angles, clockwise from the top, and `turned` by a share of a circle."""
    each = list(radii)
    angles = [tau * (index / len(each) + turned) for index in range(len(each))]
    return [(r * sin(angle), -r * cos(angle)) for r, angle in zip(each, angles, strict=True)]


def as_png(svg: str) -> bytes:
    """An SVG as a PNG, in a font that is installed with the game.

    The system's fonts are read only for letters beyond that font's Latin, Greek and Cyrillic.
    It is drawn in another process, since resvg would hold up every thread of this one.
    """
    import font_roboto

    fonts = [font_roboto.font_files[name] for name in ("Roboto", "RobotoBold")]
    has_all = all(ord(char) < 0x500 or char in "–—‘’“”…" for char in set(svg))
    options = {"svg_string": svg, "font_files": fonts, "skip_system_fonts": has_all}
    command = [sys.executable, "-P", "-c", _RENDER]
    done = subprocess.run(command, input=json.dumps(options).encode(), capture_output=True)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise GameError("No picture", f"The PNG could not be drawn. {cause}")
    return done.stdout
