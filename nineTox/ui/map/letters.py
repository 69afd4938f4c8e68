"""The letter that stands for each planet, wherever a key can choose one."""

from collections import deque
from collections.abc import Container, Sequence
from itertools import product
from string import ascii_lowercase
from typing import Final

from textual.dom import DOMNode

from nineTox.rules.model.galaxy import Galaxy
from nineTox.rules.model.terms import PlanetId
from nineTox.ui.base_app import app_of
from nineTox.ui.keys import ACTIONS

# The actions whose keys work while a letter is awaited, by how their ids begin.
_LIVE_BESIDE_LETTERS: Final = ("everywhere.", "map.", "aiming.", "war_room.leave", "operations.")


def letters_of(node: DOMNode, galaxy: Galaxy) -> dict[PlanetId, str]:
    """Each planet's letter, among those that the player's keys leave free."""
    changed = app_of(node).settings.keys
    live = (name for name in ACTIONS if name.startswith(_LIVE_BESIDE_LETTERS))
    taken = {key for name in live for key in changed.get(name, ACTIONS[name].keys).split(",")}
    return planet_letters(galaxy, taken)


def planet_letters(galaxy: Galaxy, taken: Container[str]) -> dict[PlanetId, str]:
    """A letter for each planet: its initial if possible, or else another of its name.

    Once none is left, a planet shares the letter whose nearest planet is furthest from it.
    """
    free = [letter for letter in ascii_lowercase if letter not in taken]
    names = {planet: galaxy.name(planet).lower() for planet in galaxy.surfaces}
    letters: dict[PlanetId, str] = {}
    for is_initial, (planet, name) in product((True, False), names.items()):
        wanted = name[0] if is_initial else name + ascii_lowercase
        if (
            free
            and planet not in letters
            and (letter := next((it for it in wanted if it in free), None))
        ):
            letters[planet] = letter
            free.remove(letter)
    in_use = sorted({*letters.values()})
    for planet in names if in_use else ():
        if planet not in letters:
            letters[planet] = _furthest_letter(galaxy, planet, letters, in_use)
    return letters


def _furthest_letter(
    galaxy: Galaxy, planet: PlanetId, letters: dict[PlanetId, str], in_use: Sequence[str]
) -> str:
    """The last letter that is met on the way outwards from a planet."""
    unmet, queue, seen = dict.fromkeys(in_use), deque([planet]), {planet}
    while queue and len(unmet) > 1:
        unmet.pop(letters.get(place := queue.popleft(), ""), None)
        queue.extend(onward := [each for each in galaxy.neighbours[place] if each not in seen])
        seen.update(onward)
    return next(iter(unmet))
