"""Perks: what one is, the settings that it can change, and which of them a war has (P1 to P5)."""

from typing import Annotated, Final, Literal, NamedTuple

from msgspec import Meta

from nineTox.rules.model.terms import (
    Name,
    Percent,
    Place,
    PlanetId,
    Posture,
    Record,
    Side,
    Small,
    Strategy,
    Text,
)

MAX_PERKS: Final = 200  # in a ruleset
Kind = Literal["faction", "upgrade", "prize", "twist"]
Dealt = Literal["factions", "upgrades", "prizes", "twist", "opening"]
PerkKeys = Annotated[tuple[Name, ...], Meta(max_length=MAX_PERKS)]  # of `Ruleset.perks`

Number = Literal[
    "range",
    "raid_range",
    "least_force",
    "siege_percent",
    "levies",
    "works_at_once",
    "salvage_percent",
    "rising",
    "guard_cover",
    "gun",
    "aggressive_stake",
    "cautious_stake",
    "opportunistic_stake",
    "heal",
    "invests",
    "most_guards",
    "most_engaged",
    "hits_per_step",
    "resolve",
    "agent_dice",
    "lead_percent",
    "raid_bounty",
    "kill_bounty",
    "capture_bounty",
    "blockade_bounty",
    "work_bounty",
    "turn_bounty",
    "flashpoint_percent",
    "flashpoint_rounds",
    "flashpoint_growth",
    "storms",
]
Switch = Literal[
    "halts",
    "blockades",
    "raids",
    "raiders_spent",
    "ships_lost",
    "presses_on",
    "forced_picks",
    "starves",
    "heals_after_battle",
    "instant_works",
    "outposts",
    "extra_offers",
]
Setting = Number | Switch


class Spec(NamedTuple):
    """Where a setting is in a ruleset, and the limits within which perks keep it."""

    paths: str  # one or more, with spaces between
    least: int = 0
    most: int = 100
    needs: str = ""  # it is left alone under rules in which this setting is 0 or false


def _stake(strategy: Strategy) -> Spec:
    return Spec(f"campaign.retreat_by_pick.{strategy}", 1, needs="campaign.retreat_percent")


SETTINGS: Final[dict[Setting, Spec]] = {
    "range": Spec("campaign.range", 1, needs="campaign.range"),
    "raid_range": Spec("campaign.raid_range", needs="campaign.range"),
    "least_force": Spec("campaign.least_force", 1),
    "siege_percent": Spec("campaign.siege_percent", needs="campaign.blockades"),
    "levies": Spec("campaign.manpower.levies", 1, needs="campaign.manpower.levies"),
    "works_at_once": Spec("campaign.works_at_once", needs="campaign.works_at_once"),
    "salvage_percent": Spec("campaign.salvage_percent"),
    "rising": Spec("campaign.rising"),
    "guard_cover": Spec("campaign.guard_cover"),
    "gun": Spec("campaign.gun"),
    "aggressive_stake": _stake("aggressive"),
    "cautious_stake": _stake("cautious"),
    "opportunistic_stake": _stake("opportunistic"),
    "heal": Spec("units.heal units.heal_with_medicine"),
    "invests": Spec("units.invests", 1),
    "most_guards": Spec("units.most_guards", 1, needs="units.most_guards"),
    "most_engaged": Spec("battle.most_engaged", 1, 10_000_000, "battle.most_engaged"),
    "hits_per_step": Spec("raid.hits_per_step", 1, needs="campaign.raids"),
    "resolve": Spec("agents.resolve", most=20),
    "agent_dice": Spec("agents.dice"),
    "lead_percent": Spec("victory.lead_percent", most=1_000, needs="victory.turns"),
    "raid_bounty": Spec("bounties.raid", needs="campaign.raids"),
    "kill_bounty": Spec("bounties.kill"),
    "capture_bounty": Spec("bounties.capture"),
    "blockade_bounty": Spec("bounties.blockade", needs="campaign.blockades"),
    "work_bounty": Spec("bounties.work", needs="campaign.works_at_once"),
    "turn_bounty": Spec("bounties.turn"),
    "flashpoint_percent": Spec(
        "bounties.flashpoint_percent", -100, 500, "campaign.flashpoints.planets_each"
    ),
    "flashpoint_rounds": Spec(
        "campaign.flashpoints.rounds", 1, needs="campaign.flashpoints.planets_each"
    ),
    "flashpoint_growth": Spec(
        "campaign.flashpoints.growth", needs="campaign.flashpoints.planets_each"
    ),
    "storms": Spec("campaign.storms", needs="campaign.range"),
    "halts": Spec("campaign.halts", needs="campaign.range"),
    "blockades": Spec("campaign.blockades"),
    "raids": Spec("campaign.raids"),
    "raiders_spent": Spec("campaign.raiders_spent"),
    "ships_lost": Spec("campaign.ships_lost"),
    "presses_on": Spec("campaign.presses_on", needs="campaign.retreat_percent"),
    "forced_picks": Spec("campaign.forced_picks"),
    "starves": Spec("campaign.starves"),
    "heals_after_battle": Spec("units.heals_after_battle"),
    "instant_works": Spec("campaign.instant_works", needs="campaign.works_at_once"),
    "outposts": Spec("campaign.outposts", needs="campaign.flashpoints.planets_each"),
    "extra_offers": Spec("campaign.extra_offers", needs="dealing.upgrade_rounds"),
}
FLASHPOINT_PAY: Final[tuple[Setting, ...]] = ("flashpoint_percent", "outposts")
FOR_EVERYBODY: Final = frozenset({"flashpoint_rounds", "flashpoint_growth", "storms"})


class Edge(Record, frozen=True):
    """What a side gets in every battle that meets its conditions, which everybody knows (P2).

    `strategy` and `against` limit only `percent`.
    """

    percent: Percent = 0
    soak: Small = 0
    sight: bool = False  # of the enemy's sealed strategy
    strategy: Strategy | None = None
    against: Strategy | None = None
    posture: Posture | None = None
    attacking: bool | None = None
    where: Literal["home", "capital", "abroad"] | None = None  # on or above such a planet
    outnumbered: bool | None = None
    name: Name = "house rule"  # a perk's edges take the perk's


class Perk(Record, frozen=True):
    """A house rule for whoever holds it: numbers that it adds to, switches that it sets, edges."""

    kind: Kind
    name: Name
    text: Text
    add: dict[Number, Annotated[int, Meta(ge=-100, le=200)]] = {}  # noqa: RUF012
    set: dict[Switch, bool] = {}  # noqa: RUF012
    edges: Annotated[tuple[Edge, ...], Meta(max_length=5)] = ()
    dealt: bool = True  # or else only a scenario, a player's choice or a referee gives it

    @property
    def changes(self) -> dict[Setting, int]:
        """Its switches come first, since a number may need one of them."""
        return dict([*self.set.items(), *self.add.items()])


class Variety(Record, frozen=True):
    """The perks of one war, and its storms. All of it is public."""

    twist: Name | None = None
    held: dict[Side, tuple[Name, ...]] = {}  # without prizes  # noqa: RUF012
    prizes: dict[PlanetId, Name] = {}  # noqa: RUF012
    upgrades: bool = False  # whether any are offered
    offers: dict[Side, tuple[Name, ...]] = {}  # that are open  # noqa: RUF012
    storms: tuple[Place, ...] = ()
    coming_storms: tuple[Place, ...] = ()


NO_VARIETY: Final = Variety()
