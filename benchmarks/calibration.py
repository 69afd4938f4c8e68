"""Whether the review's chances of winning come true. `balance --chances` prints this table."""

from collections.abc import Sequence
from statistics import fmean
from typing import Final

from benchmarks.wars import line
from nineTox.chronicle.war_log import WarLog
from nineTox.play.review import Review
from nineTox.play.series import Result

BANDS: Final = range(0, 100, 20)
HEADINGS: Final = ("chances given", *(f"{low}–{low + 20}%" for low in BANDS))


def chances(log: WarLog) -> list[list[float]]:
    """Every side's chance as each turn opens, without the certainty at the end."""
    return [each.figures for each in Review(log).positions[:-1]]


def row(name: str, results: Sequence[Result]) -> str:
    """For each band, the mean chance that was given and how often it came true, in percent."""
    bands: list[list[tuple[float, bool]]] = [[] for _ in BANDS]
    for result in results:
        for position in result.observed:
            for side, chance in enumerate(position):
                if chance:
                    band = min(len(BANDS) - 1, int(chance * len(BANDS)))
                    bands[band].append((chance, side in result.ending.winners))
    means = [[100 * fmean(column) for column in zip(*band, strict=True)] for band in bands]
    return line((name, *("{:.0f} → {:.0f}".format(*each) if each else "none" for each in means)))
