"""The realm page: say what fleet, pickets and garrisons you want, and confirm once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Final

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.content import Content

from nineTox.chronicle.phrases import amount_of, counted, listed, places_listed
from nineTox.rules.knowledge.planets import borderlands
from nineTox.rules.knowledge.realm import RealmPlan, plan_realm, wishes_of
from nineTox.rules.knowledge.realm.economy import fleet_gain
from nineTox.rules.knowledge.realm.garrisons import POSTS, least_guards
from nineTox.rules.knowledge.realm.marines import PICKETS, Recruitment, picket_goal, stays_a_guard
from nineTox.rules.knowledge.supply import unable_to_heal
from nineTox.rules.knowledge.threats import threats
from nineTox.rules.model.army import Post, Wishes, by_place
from nineTox.rules.model.orders import Levy, SetWishes, TurnOrder
from nineTox.rules.model.terms import PlanetId
from nineTox.rules.model.view import View
from nineTox.ui.base_app import key_for
from nineTox.ui.keys import Action, actions
from nineTox.ui.map.inset import BesideInset, Inset
from nineTox.ui.phrases import force, sentence, warning
from nineTox.ui.staff.page import side_heading
from nineTox.ui.text import TextLike, dim, text
from nineTox.ui.widgets.dial import LESS_AND_MORE, Dial, DialInput, with_arrows
from nineTox.ui.widgets.page import Page, Panel
from nineTox.ui.widgets.table import ListTable

# By the wishes' `by_hand` and `early`.
_WHERE: Final = {"none": "nowhere", "frontier": "on the frontier", "everywhere": "everywhere"}
_WHEN: Final = {
    (False, True): "as turns open and end",
    (False, False): "as each turn ends",
    (True, False): "only from here",
}
_MAX_GUARDS: Final = 999
_MAX_LISTED: Final = 3


class RealmPage(Page[Sequence[TurnOrder]], DialInput):
    """Dismisses with the orders, of which the last records the wishes if they are new."""

    DEFAULT_CSS = """
    RealmPage ListTable { height: auto; }
    RealmPage #plan { height: 1fr; }
    """
    BINDINGS = actions(
        "Realm",
        Action("confirm", "enter", "give the orders", "Give all of these orders, to undo as one"),
        *LESS_AND_MORE,
    )
    commits = ("confirm",)
    AUTO_FOCUS = "ListTable"
    HELP = """\
Say what you want, and the page works out the orders: retooling, goals, levies and ferries. They \
are ordinary orders, and kill nobody. Enter gives this turn's, to undo as one. From then \
on they are given for you as each turn opens and ends, unless the last line says otherwise.
The strongest fleet makes the most of all that you can supply, with lesser marines beside the \
elites. Recruits train only while they are on or above a planet of yours.
Stop raids keeps a marine at home on each such planet. The guard lines give the least power \
for each such planet. Guards above that are ferried or recruited, and so are equipped guards if \
militia can take their place. A line at "as is" keeps them all."""

    def __init__(self, view: View) -> None:
        super().__init__("The realm", side_heading(view))
        self._view, self._wishes = view, wishes_of(view)
        self._plan = plan_realm(view, self._wishes)
        self._invaders = threats(view).mustered
        self._form: ListTable[str] = ListTable("What you want")
        self._outcome, self._inset = Panel("The plan", id="plan"), Inset(self._plan.after)

    def body(self) -> ComposeResult:
        yield BesideInset(self._inset, self._form, self._outcome)

    def redraw(self) -> None:
        view, wishes, plan = self._view, self._wishes, self._plan
        size = "the strongest" if wishes.fleet is None else f"{plan.fleet.wanted} elite marines"
        about = "up to" if _wounds(plan.after) else "about"
        fleet = dim(f"{counted(plan.fleet.wanted, 'marine')}, {about} {plan.power} power")
        picket = dim(f"one {picket_goal(view).title} a planet" * (wishes.pickets != "none"))
        rows: dict[str, Sequence[TextLike]] = {
            "fleet": ("Fleet", with_arrows(size), fleet),
            "pickets": ("Stop raids", with_arrows(_WHERE[wishes.pickets]), picket),
        }
        for post in POSTS:
            least = f"{wishes.guards[post]} guard power" if wishes.guards.get(post) else "as is"
            rows[post] = (sentence(post), with_arrows(least), self._danger(post))
        rows["when"] = ("Give orders", with_arrows(_WHEN[_when(wishes)]), "")
        self._form.fill(rows, rows.__getitem__)
        orders = list(_in_words(view, wishes, plan)) or [dim("There is nothing to order.")]
        orders += _unhealed(plan.after, key_for(self, "war_room.disband"))
        more = [*_limits(view, plan), *_held_back(view, wishes)]
        self._outcome.show([text((_aim(view, plan), "bold")), *orders, "", *more])
        self._inset.show(plan.after)

    def _danger(self, post: Post) -> Content:
        if not (planets := self._plan.guards[post].planets):
            return dim("you have none")
        powers = [_guards(self._view, planet) for planet in planets]
        now = "–".join(map(str, sorted({min(powers), max(powers)})))
        worst = max(planets, key=lambda planet: self._invaders.get(planet, 0))
        name = self._view.galaxy.name(worst)
        if invaders := self._invaders.get(worst):
            return text(dim(f"now {now}; "), (f"{invaders} could invade {name}", "$warning"))
        return dim(f"now {now} on {f'{len(planets)} planets' if planets[1:] else name}")

    def marked_dial(self) -> Dial[Any]:
        line, wishes, change = self._form.current, self._wishes, self._change
        if line in POSTS:
            powers, step = range(_MAX_GUARDS + 1), self._view.ruleset.units.power[0]
            return Dial(
                wishes.guards.get(line, 0),
                powers,
                lambda new: change(guards=wishes.guards | {line: new}),
                powers[::step],
            )
        if line == "fleet":
            most = self._plan.most_elites + 1  # which stands for the strongest
            size = most if wishes.fleet is None else self._plan.fleet.wanted
            return Dial(
                size, range(most + 1), lambda new: change(fleet=None if new == most else new)
            )
        if line == "when":
            return Dial(
                _when(wishes), list(_WHEN), lambda new: change(by_hand=new[0], early=new[1])
            )
        return Dial(wishes.pickets, PICKETS, lambda new: change(pickets=new))

    def _change(self, **changes: Any) -> None:
        self._wishes = replace(self._wishes, **changes)
        self._plan = plan_realm(self._view, self._wishes)
        self.redraw()

    def action_confirm(self) -> None:
        is_new = self._wishes != self._view.army.wishes
        self.answer([*self._plan.orders, *[SetWishes(self._wishes)] * is_new])


def _when(wishes: Wishes) -> tuple[bool, bool]:
    return wishes.by_hand, wishes.early and not wishes.by_hand


def _aim(view: View, plan: RealmPlan) -> str:
    """The plan in one sentence."""
    if not plan.power:
        return "This plan raises no fleet."
    fleet, wounds = f"a fleet of about {plan.power} power", _wounds(plan.after)
    if plan.ready > view.last_round:
        return f"This plan works towards {fleet}, but the war ends first."
    if plan.ready > view.round:
        return f"This plan gives you {fleet} by round {plan.ready}{', if all heal' * bool(wounds)}."
    if wounds:
        now = sum(unit.power for unit in plan.after.army.units.values() if unit.marine)
        return f"This plan adds no marines. Yours have {now} power, and {now + wounds} if all heal."
    return f"With this plan you have {fleet}."


def _wounds(view: View) -> int:
    """The power that the side's marines lack of their full strength."""
    full = view.ruleset.units.power
    return sum(max(0, full[it.rank] - it.power) for it in view.army.units.values() if it.marine)


def _unhealed(view: View, disband_key: str) -> Iterator[Content]:
    """A line on the hurt marines that the plan leaves too short of supply to heal."""
    if units := unable_to_heal(view):
        where = places_listed(view, list(by_place(units)))
        yield warning(
            f"Too short of supply to heal: {force(view, units)} at {where}. Disband the weakest "
            f"({disband_key} on the map), and what they use goes to the others."
        )


def _limits(view: View, plan: RealmPlan) -> Iterator[Content]:
    """What the fleet is limited by, and which planets would do most to lift that."""
    needs = plan.limit if plan.limits[plan.limit] else "metal and starships"
    yield dim(f"A larger fleet needs more {needs}.")
    gains = {planet: fleet_gain(view, planet) for planet in borderlands(view)}
    if best := sorted(filter(gains.get, gains), key=lambda planet: -gains[planet])[:_MAX_LISTED]:
        first, *rest = [(view.galaxy.name(each), gains[each]) for each in best]
        others = "".join(f", {name} {gain}" for name, gain in rest)
        yield dim(f"Taking {first[0]} would supply {first[1]} more power{others}.")


def _held_back(view: View, wishes: Wishes) -> Iterator[Content]:
    """A line on the equipment that guards who are left as they are keep from the fleet."""
    least = least_guards(view.board, view.me, wishes.guards)
    kept = [unit for planet in least if not least[planet] for unit in view.units_at(planet)]
    if pieces := sum([len(unit.kit) for unit in kept if stays_a_guard(unit)]):
        held = counted(pieces, "piece")
        yield dim(f"Guards left as is hold {held} of equipment that the fleet could use.")


def summary(view: View, plan: RealmPlan) -> str:
    """A plan's orders in a few words, such as "levy 3 (6 score) and retool 2 workers"."""
    levied = sum(order.count for order in plan.orders if isinstance(order, Levy))
    trained = plan.fleet.trained + plan.pickets.trained
    ferried = sum(done.ferried for done in plan.guards.values())
    score = view.scores[view.me] - plan.after.scores[view.me]
    parts = (
        (levied, f"levy {levied}" + f" for {score} score" * bool(score)),
        (trained, f"train {trained}"),
        (plan.retooling.now, f"retool {counted(len(plan.retooling.now), 'worker')}"),
        (ferried, f"ferry {ferried} guard power"),
    )
    return listed([words for count, words in parts if count]) or "call off some training"


def _in_words(view: View, wishes: Wishes, plan: RealmPlan) -> Iterator[Content]:
    """What the plan's orders do, what they cost, and what is left undone."""
    retooling = plan.retooling
    for purpose, raised in (("For the fleet", plan.fleet), ("To stop raids", plan.pickets)):
        if recruited := list(_recruited(raised)):
            yield text(f"{purpose}, it {listed(recruited)}.")
    for post, done in plan.guards.items():
        parts = [f"ferries in {done.ferried} guard power"] * bool(done.ferried)
        if parts := parts + [f"levies {done.levied} militia"] * bool(done.levied):
            where = "Elsewhere" if post == "elsewhere" else f"For the {post}"
            yield text(f"{where}, it {listed(parts)}.")
    if retooling.workers:
        jobs = Counter(order.new for order in retooling.now)
        now = f"{counted(len(retooling.now), 'worker')} to make {listed(list(jobs))}"
        later = retooling.workers - len(retooling.now)
        more = f", and {later} more later" * bool(later)
        yield text(f"It retools {now + more if jobs else counted(later, 'worker') + ' later'}.")
    if score := view.scores[view.me] - plan.after.scores[view.me]:
        yield text(f"That costs {score} score, as levies tire your people.")
    if retooling.short:
        lacking = listed([amount_of(count, job) for job, count in retooling.short.items()])
        yield warning(f"Even after retooling, your units need {lacking} more.")
    if recruits := plan.fleet.short + plan.pickets.short:
        yield dim(f"It leaves {counted(recruits, 'recruit')} to levy in later turns.")
    if short := [*dict.fromkeys(planet for done in plan.guards.values() for planet in done.short)]:
        yield warning(f"{places_listed(view, short)} will have fewer guards than you ask.")
    rules = view.ruleset.units
    most = rules.most_guards * rules.power[0]
    if most and not rules.limited_from and max(wishes.guards.values(), default=0) > most:
        yield warning(f"A planet keeps {rules.most_guards} guards: past {most}, they need goals.")
    falls = []
    for planet in view.held_by(view.me):
        if (left := _guards(plan.after, planet)) < (was := _guards(view, planet)):
            falls.append(f"{view.galaxy.name(planet)} ({was} → {left} power)")
    if falls:
        yield text(f"It takes guards from {listed(falls)}.")


def _guards(view: View, planet: PlanetId) -> int:
    return view.bars[planet].guard if planet in view.bars else 0


def _recruited(done: Recruitment) -> Iterator[str]:
    if done.trained:
        yield f"trains {counted(done.trained, 'unit')}"
    if done.levied:
        yield f"levies {counted(done.levied, 'recruit')}"
