"""The whole picture: a heading and the scores, the galaxy, and a key to the signs in it."""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from nineTox.chronicle.phrases import counted, date_of, result_of
from nineTox.chronicle.picture import signs
from nineTox.chronicle.picture.galaxy import draw_galaxy
from nineTox.chronicle.picture.svg import element, placed, text, text_width
from nineTox.rules.model.terms import NEUTRAL, Side
from nineTox.rules.model.view import View

_MARGIN: Final = 32
_LEAST_WIDTH: Final = 1_000
_FRAME_WIDTH: Final = 1_400  # beyond which the heading and the key grow with the galaxy
_LARGEST: Final = 4_096  # pixels, either way
_ZOOM: Final = 1.5  # at most, so that a small map is sharp


class _Item(NamedTuple):
    """Something in a row, drawn from its left end."""

    markup: str
    width: float


def map_svg(view: View, title: str) -> str:
    """The picture of a public view, as SVG."""
    markup, bounds = draw_galaxy(view)
    width = max(_LEAST_WIDTH, bounds.width + 2 * _MARGIN, bounds.height * 0.6)
    scale = max(1, width / _FRAME_WIDTH)
    head, head_height = _heading(view, title, width / scale)
    key, key_height = _flow(_key(view), width / scale, 36)
    top = head_height * scale + _MARGIN
    foot = top + bounds.height + _MARGIN
    height = foot + (key_height + 16) * scale
    zoom = min(_ZOOM, _LARGEST / max(width, height))
    parts = (
        element("rect", x=-9, y=-9, width=width + 18, height=height + 18, fill=signs.GROUND),
        placed(width / 2 - bounds.x, top + bounds.height / 2 - bounds.y, markup),
        placed(0, 0, head, scale=scale),
        placed(0, foot, key, scale=scale),
    )
    picture = element(
        "svg",
        *(f"\n{part}" for part in parts),
        xmlns="http://www.w3.org/2000/svg",
        width=round(width * zoom),
        height=round(height * zoom),
        viewBox=f"0 0 {width:.0f} {height:.0f}",
        font_family="Roboto, Helvetica, Arial, sans-serif",
    )
    return f"{picture}\n"


def _heading(view: View, title: str, width: float) -> tuple[str, float]:
    """The title, the date and each side's standing on a panel, and its height."""
    when = f"Round {view.round} of {view.last_round} · {date_of(view.round)}"
    if view.ending:
        when += f" · {result_of(view.ending, view.side_names)}"
    ranked = sorted(view.teams.sides, key=lambda it: (-view.team_scores[it], view.teams.of(it)))
    standings, height = _flow((_standing(view, side) for side in ranked), width, 54)

    def fitted(words: str, size: int) -> int:
        return min(size, int(size * (width - 2 * _MARGIN) / text_width(words, size)))

    parts = (
        element("rect", width=width + 1, height=height + 108, fill=signs.PANEL),
        text(title, _MARGIN, 40, fitted(title, 32), signs.BRIGHT, font_weight="bold"),
        text(when, _MARGIN, 74, fitted(when, 18), signs.DIM),
        placed(0, 96, standings),
    )
    return "".join(parts), height + 108


def _standing(view: View, side: Side) -> _Item:
    name = f"{view.side_name(side)} · {view.scores[side]}"
    facts = ["out of the war" if side in view.out else counted(len(view.held_by(side)), "planet")]
    facts += filter(None, [view.board.faction_of(side)])
    if view.teams.allies(side):
        team = view.teams.groups.index(view.teams.of(side)) + 1
        facts.append(f"team {team}, with {view.team_scores[side]}")
    note = " · ".join(facts)
    markup = (
        placed(13, 0, signs.shape(side, 11))
        + text(name, 38, -10, 20, signs.BRIGHT, font_weight="bold")
        + text(note, 38, 12, 14, signs.DIM)
    )
    return _Item(markup, 44 + max(text_width(name, 20), text_width(note, 14)))


def _key(view: View) -> Iterator[_Item]:
    """The signs that are in the picture, with what they mean."""
    planets, small = view.planets, 0.5
    storm = element("line", x1=-20, x2=20, **signs.STORM)
    entries = (
        (True, placed(0, 0, signs.planet(0, 20), scale=0.7), "garrison"),
        (view.board.fleets, placed(-4, 0, signs.fleet(0, 26), scale=0.8), "fleet"),
        (view.held_by(NEUTRAL), signs.shape(NEUTRAL, 12), "neutral"),
        (True, signs.CAPITAL, "capital"),
        (view.scoreboard.flashpoints, signs.FLASHPOINT, "flashpoint"),
        (view.scoreboard.coming, signs.COMING_FLASHPOINT, "next flashpoint"),
        (
            any(it.blockaded for it in planets),
            placed(0, 0, signs.BLOCKADE, scale=small),
            "blockade",
        ),
        (
            any(it.taken_in == view.round for it in planets),
            placed(0, 0, signs.TAKEN, scale=small),
            "taken this round",
        ),
        (view.variety.storms, placed(-2, 0, storm), "storm"),
    )
    for is_there, sign, words in entries:
        if is_there:
            markup = placed(16, 0, sign) + text(words, 38, 0, 15, signs.DIM)
            yield _Item(markup, 32 + text_width(words, 15))


def _flow(items: Iterable[_Item], width: float, row_height: int) -> tuple[str, float]:
    """Items from left to right in as many rows as they need, and the height of those."""
    x, row, parts = float(_MARGIN), 0, []
    for item in items:
        if x > _MARGIN and x + item.width > width - _MARGIN:
            x, row = _MARGIN, row + 1
        parts.append(placed(x, (row + 0.5) * row_height, item.markup))
        x += item.width + 26
    return "".join(parts), (row + 1) * row_height
