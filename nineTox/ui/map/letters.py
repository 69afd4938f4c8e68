"""The letter that stands for each planet, wherever a key can choose one."""

from collections import deque
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from itertools import product
from string import ascii_lowercase
from typing import Final

from textual.dom import DOMNode

from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import Place, PlanetId
from nineTox.ui.base_app import app_of
from nineTox.ui.keys import ACTIONS

Neighbours = tuple[tuple[Place, ...], ...]

# The actions whose keys work while a letter is awaited, by how their ids begin.
_LIVE_BESIDE_LETTERS: Final = ("everywhere.", "map.", "aiming.", "war_room.leave", "operations.")


def letters_of(node: DOMNode, galaxy: Galaxy) -> Mapping[PlanetId, str]:
    """Each planet's letter, among those that the player's keys leave free."""
    changed = app_of(node).settings.keys
    live = (name for name in ACTIONS if name.startswith(_LIVE_BESIDE_LETTERS))
    taken = {key for name in live for key in changed.get(name, ACTIONS[name].keys).split(",")}
    return planet_letters(galaxy, taken)


def planet_letters(galaxy: Galaxy, taken: Container[str]) -> Mapping[PlanetId, str]:
    """A letter for each planet: its initial if possible, or else another of its name.

    Once none is left, a planet shares the letter whose nearest planet is furthest from it.
    """
    free = "".join(letter for letter in ascii_lowercase if letter not in taken)
    return _dealt(tuple(world.name.lower() for world in galaxy.worlds), galaxy.neighbours, free)


@lru_cache(maxsize=4)
def _dealt(names: Sequence[str], neighbours: Neighbours, usable: str) -> Mapping[PlanetId, str]:
    free = list(usable)
    letters: dict[PlanetId, str] = {}
    for is_initial, (planet, name) in product((True, False), enumerate(names)):
        wanted = name[0] if is_initial else name + ascii_lowercase
        if (
            free
            and planet not in letters
            and (letter := next((it for it in wanted if it in free), None))
        ):
            letters[planet] = letter
            free.remove(letter)
    in_use = sorted({*letters.values()})
    for planet in range(len(names)) if in_use else ():
        if planet not in letters:
            letters[planet] = _furthest_letter(neighbours, planet, letters, in_use)
    return letters


def _furthest_letter(
    neighbours: Neighbours, planet: PlanetId, letters: dict[PlanetId, str], in_use: Sequence[str]
) -> str:
    """The last letter that is met on the way outwards from a planet."""
    unmet, queue, seen = dict.fromkeys(in_use), deque([planet]), {planet}
    while queue and len(unmet) > 1:
        unmet.pop(letters.get(place := queue.popleft(), ""), None)
        queue.extend(onward := [each for each in neighbours[place] if each not in seen])
        seen.update(onward)
    return next(iter(unmet))
