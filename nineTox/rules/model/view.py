"""`View`, which is all that one side knows: the only thing that a screen or an AI is given."""

from nineTox.rules.model.agency import Agency, Report
from nineTox.rules.model.army import Army, Commander, Gift, Unit
from nineTox.rules.model.battle import Battle, BattleSecrets
from nineTox.rules.model.board import Bars, Board, Planet
from nineTox.rules.model.galaxy import Galaxy, Trait
from nineTox.rules.model.perks import NO_VARIETY, Variety
from nineTox.rules.model.questions import Question
from nineTox.rules.model.referee import Referee
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scoreboard import Ending, Scoreboard
from nineTox.rules.model.supply import Supply
from nineTox.rules.model.teams import Teams
from nineTox.rules.model.terms import (
    NEUTRAL,
    CommanderId,
    Pair,
    Place,
    PlanetId,
    Record,
    Side,
    Strategy,
)
from nineTox.rules.model.triggers import Triggers


class Officer(Record, frozen=True):
    """A living commander of any side, as everybody sees it."""

    side: Side
    commander: CommanderId
    name: str
    place: Place
    character: str = ""
    gift: Gift | None = None
    school: str | None = None  # of its doctrine (C10)
    known: Commander | None = None  # its figures and doctrine, if its side is open (C11)


class View(Record, frozen=True):
    """The public facts of a war, with one side's own secrets (I1, I2)."""

    # What everybody sees.
    title: str
    ruleset: Ruleset  # the viewer's own, with its perks. `board.rules_of` gives another side's
    base_ruleset: Ruleset  # before any perk
    variety: Variety
    side_names: tuple[str, ...]
    last_round: int
    truce_rounds: int
    operations: bool
    round: int
    turn: Side
    decider: Side
    out: tuple[Side, ...]
    scores: tuple[int, ...]
    scoreboard: Scoreboard
    goals: Triggers  # the live objectives (X4)
    board: Board
    bars: dict[Place, Bars]  # only places with units
    officers: tuple[Officer, ...]
    juniors: dict[str, str]  # for each, who first held the post, and had its doctrine (C1)
    battle: Battle | None
    leaders: Pair[Officer | None]  # in that battle
    history: tuple[Battle, ...]
    earlier: tuple[Battle, ...]  # of earlier wars (C12)
    ending: Ending | None
    referee: Referee | None
    awaits_roll: bool  # the table has dice to roll (X3)
    scouted: dict[PlanetId, str]  # the doctrines of the neutral planets that everybody knows
    doctrines: dict[Side, str]  # of the open sides, for when nobody leads them (C11)
    # What only `side` sees. In the public view, `side` is None and the rest is empty.
    side: Side | None
    army: Army
    supply: Supply
    agency: Agency
    reports: dict[Place, Report]  # its team's, brought up to date where it is watching
    moles: tuple[Place, ...]  # where its espionage is waiting for a battle
    structures: dict[PlanetId, Trait]
    battle_secrets: BattleSecrets | None
    spied: Strategy | None  # what the enemy has sealed, if espionage shows it (O3)
    question: Question | None  # only if it is being asked of this side

    @property
    def galaxy(self) -> Galaxy:
        return self.board.galaxy

    @property
    def planets(self) -> tuple[Planet, ...]:
        return self.board.planets

    @property
    def all_battles(self) -> tuple[Battle, ...]:
        """Those of earlier wars, and then this one's."""
        return self.earlier + self.history

    @property
    def has_perks(self) -> bool:
        return self.variety != NO_VARIETY

    @property
    def me(self) -> Side:
        """The viewing side. Raises in the public view, which has none."""
        if self.side is None:
            raise ValueError("the public view has no side")
        return self.side

    @property
    def fighting(self) -> Battle:
        """The battle being fought. Raises if there is none."""
        if self.battle is None:
            raise ValueError("no battle is being fought")
        return self.battle

    @property
    def gives_orders(self) -> bool:
        """Whether it is this side's turn, with no question open."""
        return self.side == self.decider and not (self.question or self.ending or self.awaits_roll)

    @property
    def enemies(self) -> list[Side]:
        """The sides still in the war that the viewer fights, without the neutrals."""
        sides = range(len(self.side_names))
        return [side for side in sides if side not in self.out and self.is_enemy(side)]

    @property
    def teams(self) -> Teams:
        return self.board.teams

    @property
    def allies(self) -> list[Side]:
        """The viewer's allies that are still in the war."""
        return [side for side in self.teams.allies(self.me) if side not in self.out]

    @property
    def team_scores(self) -> list[int]:
        """For each side, its team's score, which is what wins (G5)."""
        return self.teams.totals(self.scores)

    def is_enemy(self, side: Side) -> bool:
        return self.board.hostile(self.me, side)

    def side_name(self, side: Side) -> str:
        return "Neutrals" if side == NEUTRAL else self.side_names[side]

    def units_at(self, place: Place) -> list[Unit]:
        return self.army.stacks.get(place, [])

    def power_at(self, place: Place) -> int:
        """The power of whoever is in a place, or 0 if it is empty."""
        return self.bars[place].power if place in self.bars else 0

    def held_by(self, side: Side) -> list[PlanetId]:
        return list(self.board.holdings(side).ids)
