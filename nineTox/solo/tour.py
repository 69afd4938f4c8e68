"""A tour as a value: how it begins, the wars that it offers, and what each war changes.

Nothing here touches a file, and all chance comes from the tour's seed.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated, Final, Literal

from msgspec import Meta
from msgspec.structs import replace

from nineTox.odds.player_tells import Tell, exchanges, noticed
from nineTox.odds.random_stream import RandomStream
from nineTox.play.players import derived_seed
from nineTox.rules.model.army import Commander, Gift
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.scenario import MAX_EARLIER, Scenario
from nineTox.rules.model.state import State, opening_state
from nineTox.rules.model.terms import Count, Name, Record, Text, replaced_at
from nineTox.rules.model.view import View
from nineTox.rules.sections.views import view
from nineTox.scenarios.generator.names_and_traits import CHARACTERS, SIDE_NAMES, names
from nineTox.solo.short_wars import (
    ENEMY,
    FIGURES,
    YOU,
    Company,
    new_commander,
    objectives,
    short_war,
)
from nineTox.solo.tour_rules import difficulty, numbers, ruleset

RIVALS: Final = 3
_MOST_FIGURE: Final = 4
_NAMES_A_WAR: Final = 10  # more than can be needed between two wars
# With these a rival leads every battle from the capital, and so lives to meet you again.
_RIVALS_GIFT: Final = Gift("High command", reach=6)
_STUDENTS_GIFT: Final = Gift("Has studied you", reach=6, studies=True)

Grade = Annotated[int, Meta(ge=1, le=10)]
RivalId = Annotated[int, Meta(ge=0, lt=RIVALS)]
Outcome = Literal["won", "lost", "forfeited"]


class Rival(Record, frozen=True):
    side: Name
    commander: Commander
    upgrades: tuple[Name, ...]  # one, and another for each war against you
    met: Count = 0


class Reward(Record, frozen=True):
    upgrades: tuple[Name, ...]
    veteran: Name | None = None
    commander: Commander | None = None


class Offer(Record, frozen=True):
    """A war that can be chosen."""

    objective: Name
    rival: RivalId
    seed: int  # of its map
    reward: Reward


class Chapter(Record, frozen=True):
    """A war that is over, and what it changed."""

    offer: Offer
    title: Name
    rival: Name
    outcome: Outcome
    rounds: Count
    save: str | None  # its file, as it ended
    guesses: tuple[Count, Count]  # the battles in which you out-guessed them, and they you
    fallen: tuple[Name, ...] = ()  # your commanders and veterans
    grown: tuple[tuple[Name, Name], ...] = ()  # a commander, and the figure that rose
    joined: Name | None = None  # a junior, where no commander was left
    successor: Name | None = None  # of the rival, who was killed


class Tour(Record, frozen=True):
    id: Text
    seed: int
    grade: Grade
    first_grade: Grade
    company: Company
    rivals: Annotated[tuple[Rival, ...], Meta(min_length=RIVALS, max_length=RIVALS)]
    offers: tuple[Offer, ...]
    chapters: tuple[Chapter, ...] = ()
    battles: tuple[Battle, ...] = ()  # against the rivals, for later wars
    chosen: Offer | None = None  # the war under way
    save: str | None = None  # its file, once it has one
    abandoned: bool = False

    def __post_init__(self) -> None:
        """Refuse a stored tour that names what the game does not have."""
        offers = [*self.offers, *filter(None, [self.chosen]), *(it.offer for it in self.chapters)]
        holders: list[Rival | Reward] = [*self.rivals, *(it.reward for it in offers)]
        perks = {*self.company.perks, *(key for it in holders for key in it.upgrades)}
        people = [*self.company.commanders, *filter(None, (it.commander for it in holders))]
        unknown = perks - ruleset().perks.keys()
        unknown |= {it.objective for it in offers} - objectives().keys()
        unknown |= {it.doctrine for it in people} - ruleset().doctrines.keys()
        if unknown:
            raise ValueError(f"there is no {min(unknown)}")
        if not (self.company.commanders and (self.offers or self.is_over)):
            raise ValueError("it has no commander, or no war to go on with")

    @property
    def wins(self) -> int:
        return sum(each.outcome == "won" for each in self.chapters)

    @property
    def spare_defeats(self) -> int:
        """How many more it can survive, or -1 if it has had one too many."""
        return numbers().spare_defeats - (len(self.chapters) - self.wins)

    @property
    def war_number(self) -> int:
        """That of the war to come or under way. A last war that is lost is fought again."""
        return min(len(self.chapters) + 1, numbers().wars)

    @property
    def is_at_last_war(self) -> bool:
        return self.war_number == numbers().wars

    @property
    def is_won(self) -> bool:
        return len(self.chapters) >= numbers().wars and self.chapters[-1].outcome == "won"

    @property
    def is_over(self) -> bool:
        return self.is_won or self.abandoned or self.spare_defeats < 0

    @property
    def student(self) -> RivalId:
        """The rival who has met you most, and so would fight the last war."""
        return max(range(RIVALS), key=lambda index: self.rivals[index].met)

    @property
    def dice_seed(self) -> int:
        """That of the war to come, whichever is chosen."""
        return derived_seed(self.seed, "dice", len(self.chapters))


def begin(tour_id: str, seed: int, faction: str, grade: int) -> Tour:
    rng, name_source, rules = RandomStream("tour", seed), _names(seed, 0), numbers()
    sides, doctrines = rng.shuffled(SIDE_NAMES), rng.shuffled(CHARACTERS)
    rivals = tuple(
        Rival(side, replace(new_commander(rng, next(name_source)), doctrine=doctrine), (upgrade,))
        for side, doctrine, upgrade in zip(
            sides[:RIVALS], doctrines, rng.shuffled(numbers().upgrades), strict=False
        )
    )
    company = Company(
        ruleset().perks[faction].name,
        (new_commander(rng, next(name_source)),),
        (faction, *rules.factions[faction]),
        tuple(rng.shuffled(rules.veterans)[: difficulty(grade).veterans]),
    )
    offers = _offers(seed, company, (), None, name_source)
    return Tour(tour_id, seed, grade, grade, company, rivals, offers)


def scenario_of(tour: Tour, offer: Offer) -> Scenario:
    """The war of an offer, with all that the tour carries into it."""
    companies = tour.company, enemy_of(tour, offer.rival)
    scenario, _ = short_war(offer.seed, offer.objective, companies, ruleset())
    return replace(scenario, earlier=tour.battles)


def enemy_of(tour: Tour, index: RivalId) -> Company:
    """What a rival would bring to the next war."""
    rival = tour.rivals[index]
    gift = _STUDENTS_GIFT if tour.is_at_last_war and index == tour.student else _RIVALS_GIFT
    # A line of character would hint at the doctrine, which is for the dossier to find.
    commander = replace(rival.commander, gift=gift, character="")
    perks = (*rival.upgrades, *difficulty(tour.grade).perks)
    return Company(rival.side, (commander,), perks)


def rivals_view(tour: Tour) -> View:
    """What you would know in a war against all the rivals at once, for their dossiers."""
    rivals = Company(tour.rivals[0].side, tuple(each.commander for each in tour.rivals))
    scenario, rules = short_war(0, next(iter(objectives())), (tour.company, rivals), ruleset())
    return view(opening_state(replace(scenario, earlier=tour.battles), rules), YOU)


def habits_noticed(seen: View) -> list[Tell]:
    """The habits of yours that the last rival would answer, from a `rivals_view`."""
    return noticed(exchanges(seen, YOU, earlier=True))


def after_war(tour: Tour, end: State | None, *, forfeited: bool = False) -> Tour:
    """The tour once its chosen war has ended so. A forfeited one may have no state to read."""
    assert tour.chosen is not None
    offer, rival, number = tour.chosen, tour.rivals[tour.chosen.rival], len(tour.chapters) + 1
    rng, name_source = RandomStream("tour", tour.seed, number), _names(tour.seed, number)
    end = end or opening_state(scenario_of(tour, offer), ruleset())
    won = not forfeited and end.ending is not None and end.ending.winner == YOU
    battles = [each.for_later_wars for each in end.history]
    edges = [each.edge for each in exchanges(view(end, None), YOU)]
    chapter = Chapter(
        offer,
        end.scenario.name,
        rival.commander.name,
        "won" if won else "forfeited" if forfeited else "lost",
        end.round,
        tour.save,
        (edges.count(1), edges.count(-1)),
    )
    company, chapter = _survivors(tour.company, chapter, end)
    if won:
        company = _rewarded(company, offer.reward)
    if not company.commanders:
        company = replace(company, commanders=(_junior(rng, next(name_source)),))
        chapter = replace(chapter, joined=company.commanders[0].name)
    upgrade = rng.pick([key for key in numbers().upgrades if key not in rival.upgrades])
    if forfeited or rival.commander.name in _living(end, ENEMY):
        rival = replace(rival, upgrades=(*rival.upgrades, upgrade), met=rival.met + 1)
    else:
        rival = Rival(rival.side, _junior(rng, next(name_source)), (upgrade,))
        chapter = replace(chapter, successor=rival.commander.name)
    tour = replace(
        tour,
        company=company,
        rivals=replaced_at(tour.rivals, offer.rival, rival),
        chapters=(*tour.chapters, chapter),
        battles=(*tour.battles, *battles)[-MAX_EARLIER:],
        chosen=None,
        save=None,
    )
    if tour.is_over:
        return replace(tour, offers=())
    student = tour.student if tour.is_at_last_war else None
    return replace(tour, offers=_offers(tour.seed, company, tour.chapters, student, name_source))


def _survivors(company: Company, chapter: Chapter, end: State) -> tuple[Company, Chapter]:
    """Strike off the dead. Each commander who has led a battle gains 1 in its lowest figure."""
    living = _living(end, YOU) | {unit.name for unit in end.armies[YOU].units.values()}
    leaders = {it.revealed[it.role_of(YOU)].leader for it in end.history if YOU in it.sides}
    commanders, grown = [], []
    for each in company.commanders:
        figure = min(FIGURES, key=lambda figure: getattr(each, figure))
        if each.name in living & leaders and getattr(each, figure) < _MOST_FIGURE:
            each = replace(each, **{figure: getattr(each, figure) + 1})
            grown.append((each.name, figure))
        commanders += [each] * (each.name in living)
    everybody = [*(each.name for each in company.commanders), *company.veterans]
    veterans = tuple(name for name in company.veterans if name in living)
    fallen = tuple(name for name in everybody if name not in living)
    return (
        replace(company, commanders=tuple(commanders), veterans=veterans),
        replace(chapter, fallen=fallen, grown=tuple(grown)),
    )


def _living(state: State, side: int) -> set[str | None]:
    return {each.name for each in state.armies[side].commanders if each.unit is not None}


def _rewarded(company: Company, reward: Reward) -> Company:
    return replace(
        company,
        perks=company.perks + reward.upgrades,
        veterans=(*company.veterans, *filter(None, [reward.veteran])),
        commanders=(*company.commanders, *filter(None, [reward.commander])),
    )


def _offers(
    seed: int,
    company: Company,
    chapters: Sequence[Chapter],
    student: RivalId | None,
    name_source: Iterator[str],
) -> tuple[Offer, ...]:
    """A war against each rival, or all against the student. Fresh objectives come first."""
    rng, own = RandomStream("offers", seed, len(chapters)), ruleset().with_perks(company.perks)
    fought = [each.offer.objective for each in chapters]
    kinds = [
        key for key, it in objectives().items() if not it.needs or getattr(own.campaign, it.needs)
    ]
    kinds = [key for key in kinds if student is None or objectives()[key].last]
    kinds = sorted(rng.shuffled(kinds), key=fought.count)
    if student is None:
        rivals, rewards = rng.shuffled(range(RIVALS)), _rewards(company, chapters, rng, name_source)
    else:
        rivals, rewards = [student] * RIVALS, [Reward(())] * RIVALS
    return tuple(
        Offer(kind, rival, derived_seed(seed, kind, len(chapters)), reward)
        for kind, rival, reward in zip(kinds, rivals, rewards, strict=False)
    )


def _rewards(
    company: Company, chapters: Sequence[Chapter], rng: RandomStream, name_source: Iterator[str]
) -> list[Reward]:
    """Each is an upgrade and one thing more: a veteran, a commander or a second upgrade."""
    rules = numbers()
    own = ruleset().with_perks(company.perks)
    useful = [key for key in rules.upgrades if own.is_changed_by(own.perks[key])]
    upgrades = iter(rng.shuffled(key for key in useful if key not in company.perks))
    used = {*company.veterans, *(name for each in chapters for name in each.fallen)}
    rewards = []
    if len(company.veterans) < rules.most_veterans:
        name = rng.pick([name for name in rules.veterans if name not in used])
        rewards.append(Reward((next(upgrades),), veteran=name))
    if len(company.commanders) < rules.most_commanders:
        rewards.append(Reward((next(upgrades),), commander=new_commander(rng, next(name_source))))
    rewards += [Reward((next(upgrades), next(upgrades))) for _ in range(RIVALS - len(rewards))]
    return rng.shuffled(rewards)


def _junior(rng: RandomStream, name: str) -> Commander:
    figures = dict.fromkeys(FIGURES, ruleset().command.junior_figure)
    return replace(new_commander(rng, name), gift=None, **figures)


def _names(seed: int, wars_over: int) -> Iterator[str]:
    """Names for the commanders who appear after so many wars. None comes twice in a tour."""
    words = names(RandomStream("tour names", seed))
    people = (f"{first} {last}" for first, last in zip(words, words, strict=False))
    return islice(people, _NAMES_A_WAR * wars_over, None)
