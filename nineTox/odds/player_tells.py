"""What can be noticed about a person's picks over several wars, and said in plain words.

Keep `exchanges(view, side)` of each war, and give them all to `commonest_tell`, oldest first.
`tells.py` reads commanders, who have doctrines. A person has none, so this tries common habits.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import comb, fsum, log
from typing import Final, NamedTuple

from nineTox.rules.knowledge.walkovers import telling
from nineTox.rules.model.terms import ATTACKER, NEUTRAL, STRATEGIES, Record, Side, Strategy
from nineTox.rules.model.view import View
from nineTox.rules.sections.doctrines import COUNTER_TO

MOST_PICKS: Final = 150  # the latest that count, so that a habit can be broken
_BY_CHANCE: Final = 0.002  # for one habit, of the 30 or so that are tried
_PLAIN: Final = 0.15  # how much more often than by chance a tell must hold to be worth the name
_NEARLY: Final = 0.85  # a simpler habit is named if it has this share of the best one's evidence
# A commander who studies the enemy looks at fewer picks and needs less proof, so it can be led on.
STUDIED_PICKS: Final = 24
_NOTICED_SHARE: Final = 0.55
_NOTICED_BY_CHANCE: Final = 0.05
_MOST_NOTICED: Final = 3


class Exchange(Record, frozen=True, array_like=True):
    """The two picks of a battle, from one side."""

    mine: Strategy
    theirs: Strategy
    attacking: bool
    came_off_better: bool

    @property
    def edge(self) -> int:
        """1 if its pick beat the enemy's, -1 if it was beaten, and 0 if they were the same."""
        return (self.mine == COUNTER_TO[self.theirs]) - (self.theirs == COUNTER_TO[self.mine])


class Tell(NamedTuple):
    words: str  # such as "When you attack, you pick aggressive"
    kept: int
    out_of: int

    def __str__(self) -> str:
        return f"{self.words}: {self.kept} times in {self.out_of}."


def exchanges(view: View, side: Side, *, earlier: bool = False) -> tuple[Exchange, ...]:
    """A side's battles that were a guess for both: no walkover, forced pick or neutral."""
    found = []
    for battle in telling(view, side, earlier=earlier):
        if battle.losses and not battle.forced and NEUTRAL not in battle.sides:
            role = battle.role_of(side)
            mine, theirs = (battle.revealed[each].strategy for each in (role, 1 - role))
            better = battle.losses[role] < battle.losses[1 - role]
            found.append(Exchange(mine, theirs, role == ATTACKER, better))
    return tuple(found)


def commonest_tell(wars: Sequence[Sequence[Exchange]]) -> Tell | None:
    """The habit with the best evidence, unless chance could well have made it."""
    by_chance = {
        tell: _at_least(tell, base)
        for tell, base in _tally(_latest(wars)).items()
        if tell.kept / tell.out_of >= base + _PLAIN
    }
    enough = min(by_chance.values(), default=1) ** _NEARLY
    return next((tell for tell, each in by_chance.items() if each < min(enough, _BY_CHANCE)), None)


def readability(wars: Sequence[Sequence[Exchange]]) -> tuple[int, int]:
    """How many of the latest picks a watcher would have called, and out of how many.

    It knows only the picks before each, and trusts the habit that has held best in those.
    """
    trust, called, picks = Counter[str](), 0, 0
    held, failed = log(0.6 * 3), log(0.4 * 3 / 2)  # for one that holds 6 times in 10
    for pick, habits in _latest(wars):
        guesses = {words: allowed[0] for words, allowed in habits if len(allowed) == 1}
        called += guesses[max(guesses, key=trust.__getitem__)] == pick
        picks += 1
        for words, guess in guesses.items():
            trust[words] += round(100 * (held if guess == pick else failed))
    return called, picks


class Notice(NamedTuple):
    """A tell that a commander who studies the enemy has noticed, and the pick that it foretells."""

    tell: Tell
    pick: Strategy

    @property
    def answer(self) -> Strategy:
        return COUNTER_TO[self.pick]

    @property
    def trust(self) -> float:
        """The chance that the commander acts on it, which is how often it has held."""
        return self.tell.kept / self.tell.out_of


def noticed(picks: Sequence[Exchange]) -> list[Tell]:
    """The few tells that a commander who has studied these picks would act on, the surest first."""
    chances = {
        tell: _at_least(tell, base)
        for tell, base in _tally(list(_latest([picks]))[-STUDIED_PICKS:]).items()
        if base == 1 / len(STRATEGIES) and tell.kept >= _NOTICED_SHARE * tell.out_of
    }
    ranked = sorted(chances, key=chances.__getitem__)
    return [tell for tell in ranked if chances[tell] < _NOTICED_BY_CHANCE][:_MOST_NOTICED]


def in_battle(view: View, student: Side) -> Notice | None:
    """The first thing that a side has `noticed` of its enemy that bears on the battle in hand."""
    battle = view.battle
    if not battle or battle.forced or student not in battle.sides:
        return None
    role = 1 - battle.role_of(student)
    picks = exchanges(view, battle.sides[role], earlier=True)
    habits = dict(_habits(picks[-1] if picks else None, role == ATTACKER))
    return next(
        (Notice(it, habits[it.words][0]) for it in noticed(picks) if it.words in habits), None
    )


_Habit = tuple[str, tuple[Strategy, ...]]  # its words, and the picks that would keep to it


def _latest(wars: Sequence[Sequence[Exchange]]) -> Iterator[tuple[Strategy, list[_Habit]]]:
    """Each of the latest picks, with the habits that had something to say about it."""
    pairs = [pair for war in wars for pair in zip([None, *war], war, strict=False)]
    for last, now in pairs[-MOST_PICKS:]:
        yield now.mine, list(_habits(last, now.attacking))


def _tally(picks: Iterable[tuple[Strategy, list[_Habit]]]) -> dict[Tell, float]:
    """How often each habit held, with the chance that a random pick would keep to it."""
    kept, out_of, base = Counter[str](), Counter[str](), {}
    for pick, habits in picks:
        for words, allowed in habits:
            kept[words] += pick in allowed
            out_of[words] += 1
            base[words] = len(allowed) / len(STRATEGIES)
    return {Tell(words, kept[words], times): base[words] for words, times in out_of.items()}


def _habits(last: Exchange | None, attacking: bool) -> Iterator[_Habit]:
    """The simplest come first."""
    for pick in STRATEGIES:
        yield f"You pick {pick}", (pick,)
    for pick in STRATEGIES:
        yield f"When you {'attack' if attacking else 'defend'}, you pick {pick}", (pick,)
    for pick in STRATEGIES:
        yield f"You avoid {pick}", _all_but(pick)
    if last is None:
        return
    went = f"After a battle that went {'well' if last.came_off_better else 'badly'}, you"
    for opening in ("You", went):
        yield f"{opening} repeat your pick", (last.mine,)
        yield f"{opening} pick what would have beaten the enemy's last", (COUNTER_TO[last.theirs],)
        yield f"{opening} copy the enemy's last pick", (last.theirs,)
        yield f"{opening} change your pick", _all_but(last.mine)
    for way in (STRATEGIES, STRATEGIES[::-1]):
        yield f"You go round: {', '.join(way)}", (way[(way.index(last.mine) + 1) % len(way)],)
    for pick in STRATEGIES:
        yield f"After {last.mine}, you pick {pick}", (pick,)


def _all_but(pick: Strategy) -> tuple[Strategy, ...]:
    return tuple(each for each in STRATEGIES if each != pick)


def _at_least(tell: Tell, chance: float) -> float:
    """The chance that luck alone would keep to a habit so often, or more."""
    _, kept, times = tell
    return fsum(
        comb(times, hits) * chance**hits * (1 - chance) ** (times - hits)
        for hits in range(kept, times + 1)
    )
