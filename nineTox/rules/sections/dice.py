"""Rolling pools of exploding d10s from a seed, and counting their hits (D1 to D3)."""

from hashlib import shake_128
from typing import Protocol

from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import Faces

BOTCH = 1
EXPLODES = 10
TYPED, TYPED_HIT = 0, 11  # a pool with no faces is TYPED, and then its hits or its botches

_FACE_OF_BYTE = bytes(byte % 10 + 1 for byte in range(256))
_FACES = bytes(range(EXPLODES + 1))
_UNFAIR_BYTES = bytes(range(250, 256))  # would favour the low faces


class Dice(Protocol):
    """A source of dice. `roll` numbers the war's rolls, and one number always gives one result."""

    def pool(self, roll: int, dice: int) -> Faces:
        """The faces of so many d10s, and of one more for each 10."""

    def die(self, roll: int, faces: int) -> int:
        """One plain die, from 1 to `faces`."""


class SeededDice:
    """Dice from a hash, which no version of Python will change."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def pool(self, roll: int, dice: int) -> Faces:
        stream = shake_128(f"pool {self._seed} {roll}".encode())
        length = dice + 16
        while True:
            length *= 2
            faces = stream.digest(length).translate(_FACE_OF_BYTE, _UNFAIR_BYTES)
            rolled = 0
            while rolled < (due := dice + faces.count(EXPLODES, 0, rolled)):
                rolled = due
            if rolled <= len(faces):
                return tuple(faces[:rolled])

    def die(self, roll: int, faces: int) -> int:
        stream = shake_128(f"die {self._seed} {roll}".encode())
        return int.from_bytes(stream.digest(8)) % faces + 1


class AverageDice:
    """Dice that always give the average result (D3)."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset

    def pool(self, roll: int, dice: int) -> Faces:
        return typed_faces(average_hits(self._ruleset, dice)) if dice else ()

    def die(self, roll: int, faces: int) -> int:
        return (faces + 1) // 2


def average_hits(ruleset: Ruleset, dice: int) -> int:
    """A pool's mean hits less botches, to the nearest whole number (D3)."""
    ninths = dice * (EXPLODES - ruleset.battle.hit_from)
    return (ninths + 4) // 9


def true_chance(ruleset: Ruleset, percent: int) -> int:
    """What a chance comes to. With average dice, an even one or better is certain (D3)."""
    return 100 * (percent >= 50) if ruleset.battle.average_dice else percent


def typed_faces(net: int) -> Faces:
    """What stands for the faces of a pool that was typed in (X3) or not rolled (D3)."""
    return (TYPED, *[TYPED_HIT if net > 0 else BOTCH] * abs(net))


def is_typed(faces: Faces) -> bool:
    return faces[:1] == (TYPED,)


def net_hits(ruleset: Ruleset, faces: Faces) -> int:
    """A roll's hits less its botches, which may be below 0 (D1)."""
    rolled = bytes(faces)
    return len(rolled.translate(None, _FACES[: ruleset.battle.hit_from])) - rolled.count(BOTCH)


def hits_of(ruleset: Ruleset, faces: Faces) -> int:
    """What a roll scores: its hits less its botches, but never below 0 (D2)."""
    return max(0, net_hits(ruleset, faces))
