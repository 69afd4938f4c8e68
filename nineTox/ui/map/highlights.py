"""What a screen may point out on the map."""

from collections.abc import Sequence
from dataclasses import dataclass

from nineTox.chronicle.narration import NewsLine
from nineTox.rules.events.war import Marched
from nineTox.rules.model.terms import Place, PlanetId


@dataclass(frozen=True)
class Highlights:
    """The places to point out on the map. They may be any places, including orbits."""

    targets: frozenset[Place] = frozenset()  # lawful for the order being given
    route: tuple[Place, ...] = ()
    reach: frozenset[Place] = frozenset()  # with the targets, all that is not dimmed
    letters: tuple[tuple[str, PlanetId], ...] = ()  # the key that goes to each target
    flash: frozenset[Place] = frozenset()  # where something is happening


def highlights_of(news: Sequence[NewsLine]) -> Highlights:
    """Highlights for where some news happened. Of a move, the log has only the two ends."""
    origins = {line.event.origin for line in news if isinstance(line.event, Marched)}
    return Highlights(
        flash=frozenset({line.place for line in news if line.place is not None} | origins)
    )
