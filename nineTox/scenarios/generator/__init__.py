"""Generating a random galaxy as a scenario file.

One side's share (a realm) is drawn in a wedge and rotated round the core once for each side, so
every side has the same planets, lanes, neighbours and forces under other names. That is what makes
a galaxy fair.

- `shapes`: the numbers that make a galaxy a disc, a ring and so on.
- `geometry`, `realm`: the planets of one wedge, and their lanes and sectors.
- `names_and_traits`: the names and traits to draw from.
- `toml_output`: jobs, forces and commanders, and the text of the file.
"""

from collections.abc import Sequence
from typing import Final

from nineTox.errors import GameError
from nineTox.odds.random_stream import RandomStream
from nineTox.rules.model.terms import MAX_SIDES
from nineTox.scenarios.generator.realm import draw_realm
from nineTox.scenarios.generator.shapes import SHAPES
from nineTox.scenarios.generator.toml_output import write_galaxy
from nineTox.scenarios.name_resolution import teams_problem

MIN_PLANETS: Final = 8
MAX_GENERATED: Final = 300
MAX_SEED: Final = 2**64


def generate(
    planets: int, sides: int, seed: int, teams: Sequence[str] = (), shape: str | None = None
) -> str:
    """The text of a random scenario file. The same arguments give the same text.

    `shape` is one of `SHAPES`, in any letter case. Without it, the seed picks one.
    """
    bounds = (
        ("planets", planets, MIN_PLANETS, MAX_GENERATED),
        ("sides", sides, 2, MAX_SIDES),
        ("as its seed", seed, -MAX_SEED, MAX_SEED),
    )
    for what, number, least, most in bounds:
        if not least <= number <= most:
            message = f"A random galaxy has {least} to {most} {what}, not {number}."
            raise GameError("Cannot make that galaxy", message)
    if problem := teams_problem(teams, sides):
        raise GameError("Cannot make that galaxy", problem)
    # From a stream of its own, so that naming the seed's shape gives the same galaxy.
    name = RandomStream(seed, "shape").pick(list(SHAPES)) if shape is None else shape.lower()
    if name not in SHAPES:
        message = f"There is no shape {shape!r}. The shapes are: {', '.join(SHAPES)}."
        raise GameError("Cannot make that galaxy", message)
    rng = RandomStream(seed)
    return write_galaxy(draw_realm(planets, sides, SHAPES[name], rng), name, seed, teams, rng)
