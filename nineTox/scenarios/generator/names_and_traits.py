"""Pronounceable names, and the side names, traits and structures that a random galaxy draws on."""

from collections.abc import Iterator
from typing import Final

from nineTox.odds.random_stream import RandomStream
from nineTox.rules.model.army import Gift
from nineTox.rules.model.galaxy import Trait

# Every stem ends in a consonant, and every ending opens with a vowel.
_STEMS: Final = """
    Ald Amar Arc Ask Bel Bor Brav Cal Cer Corv Dal Del Dray Eld Elv Esk Fal Fen Gal Gav Hal Hel
    Hesp Ilm Ist Jar Jov Kel Kest Lor Lum Lyr Mar Mer Myr Nav Nor Ob Ond Ors Pal Per Quel Rav Ren
    Sab Sel Sol Tal Tev Thal Ul Umbr Val Vesp Vor Wen Wyl Xer Yar Yl Zan Zor
"""
_ENDINGS: Final = """
    a ara eth ia ion is ius on ora os un ene ix ath ea ova ane iri ax oon ek ade ula
"""
SIDE_NAMES: Final = (
    *("League", "Dominion", "Compact", "Hegemony", "Union", "Regency"),
    *("Combine", "Accord", "Crown", "Pact", "Order", "Concord"),
)

# The pairs of traits that a sector may have: each strength comes with a weakness.
SECTOR_TRAITS: Final = (
    (
        Trait("Corsairs", 10, "opportunistic", posture="space"),
        Trait("No stomach for sieges", -10, "cautious"),
    ),
    (
        Trait("Line of battle", 10, "aggressive", posture="space"),
        Trait("Slow to scatter", -10, "opportunistic"),
    ),
    (
        Trait("Stubborn", 10, posture="defending"),
        Trait("Homebound", -10, posture="invading"),
    ),
    (
        Trait("Drop troops", 15, "aggressive", posture="invading"),
        Trait("Restless", -10, "cautious"),
    ),
    (
        Trait("Siege engineers", 15, "cautious"),
        Trait("Methodical", -10, "aggressive"),
    ),
)
STRUCTURES: Final = (
    Trait("Shield domes", 30, "cautious"),
    Trait("Orbital guns", 25, against="aggressive"),
    Trait("Deep bunkers", 30, against="cautious"),
    Trait("Citadel", 15),
)
GIFTS: Final = (
    Gift("Ambusher", 15, against="aggressive"),
    Gift("Wall breaker", 15, against="cautious"),
    Gift("Close formation", 15, against="opportunistic"),
    Gift("Stormer", 15, posture="invading"),
    Gift("Rearguard", soak=2, posture="space"),
    Gift("Relay stations", reach=2),
    Gift("Surgeons", heal=2),
    Gift("Body doubles", wariness=3),
)
# The doctrines that a commander may have, each with a line of character that hints at it.
CHARACTERS: Final = {
    "wheel": "Keeps to a rota, in war as in all things.",
    "feint": "Probes, probes again, and then charges.",
    "riposte": "Always has an answer to the last battle.",
    "scholar": "Keeps a file on every enemy's favourite move.",
    "mirror": "Admires an enemy's ideas enough to steal them.",
    "gambler": "Never changes a winning game.",
}
SCHOOL_CHARACTERS: Final = {
    "drilled": "Learned one way of fighting, and learned it well.",
    "watchful": "Studies you more closely than the map.",
}


def names(rng: RandomStream) -> Iterator[str]:
    """Random names, each a stem and an ending.

    No name comes twice, and no stem comes again until all have been used.
    """
    stems = rng.shuffled(_STEMS.split())
    endings = [rng.shuffled(_ENDINGS.split()) for _ in stems]
    for row in zip(*endings, strict=True):
        yield from (stem + ending for stem, ending in zip(stems, row, strict=True))
