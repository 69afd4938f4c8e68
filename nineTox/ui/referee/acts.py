"""The referee's acts at a spot on the map, each with the form that asks for its details."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from nineTox.play.seats import RefereeSeat
from nineTox.rules.model import referee as edits
from nineTox.rules.model import terms
from nineTox.rules.model.army import Commander, Unit, ids_of
from nineTox.rules.model.galaxy import Trait, places_at, spot_of
from nineTox.rules.model.referee import Boon, Edit
from nineTox.scenarios.problems import Vocabulary
from nineTox.ui.phrases import owner_of, place_label, side_named
from nineTox.ui.text import TextLike, text
from nineTox.ui.widgets.form import Entries, Number, Pick, Words, yes_or_no

_MAX_POINTS: Final = 1_000_000


class ActForm(NamedTuple):
    """The entries that an act needs, and what makes its edit from their values."""

    entries: Entries
    edit: Callable[..., Edit]
    is_private: bool = False  # by default, it is told only to the side that its edit is for


class Subject(NamedTuple):
    """A unit, or a commander's post, that an act is about."""

    side: terms.Side
    number: int


class Acts:
    """Builds the form of each act at a spot, from every side's view."""

    def __init__(self, seat: RefereeSeat, spot: terms.Place) -> None:
        views, self._people, self.arranged = seat.views, seat.people, seat.arranged
        self._views, self._spot, self.view = views, spot, views[terms.NEUTRAL]
        self._places = places_at(self.view.galaxy, spot)
        self.is_planet = spot in self.view.galaxy.surfaces
        self.units = {
            Subject(side, unit.id): unit
            for side, view in views.items()
            for place in self._places
            for unit in view.units_at(place)
        }

    @property
    def playing(self) -> list[terms.Side]:
        return [side for side in self.view.teams.sides if side not in self.view.out]

    def _sides(self, *, or_neutral: bool = False) -> Pick[terms.Side]:
        """A choice of side, which starts at the holder of the spot."""
        view, sides = self.view, self.playing + [terms.NEUTRAL] * or_neutral
        here = owner_of(view, self._spot)
        return Pick([(side, side_named(view, side)) for side in sides], here)

    def _place(self) -> Pick[terms.Place]:
        return Pick([(place, place_label(self.view, place)) for place in sorted(self._places)])

    def unit_words(self, unit: Unit) -> TextLike:
        where = "" if unit.place == self._spot else ", in orbit"
        return text(f"{unit.title(self.view.galaxy)}: {unit.kind} {unit.power}{where}")

    # What a party can earn

    def award(self) -> ActForm:
        anywhere: list[tuple[terms.Place | None, TextLike]] = [(None, "its next battle")]
        if self.is_planet:
            name = self.view.galaxy.name(self._spot)
            anywhere.append((self._spot, f"its next on or above {name}"))
        entries: Entries = [
            ("To", self._sides()),
            ("Percentage", Number(0, -100, 500)),
            ("Dice", Number(0, -100, 100)),
            ("Free soak", Number(0, 0, 100)),
            ("See the enemy's pick", yes_or_no()),
            ("In", Pick(anywhere)),
        ]
        return ActForm(entries, lambda side, *boon: edits.Award(side, Boon(*boon)), is_private=True)

    def harm(self) -> ActForm:
        steps = Number(1, 1, 2 * terms.MAX_POPULATION)
        return ActForm([("Damage", steps)], lambda steps: edits.Harm(self._spot, steps))

    def drain_job(self) -> ActForm:
        jobs = self.view.planets[self._spot].jobs or {"metal": 0}
        job = Pick([(job, f"{job} ({count})") for job, count in jobs.items()])
        return ActForm([("One worker in", job)], lambda job: edits.DrainJob(self._spot, job))

    def cut_supply(self, subject: Subject) -> ActForm:
        resource = Pick([(each, each) for each in self.units[subject].kit])
        return ActForm([("It goes without", resource)], lambda it: edits.CutSupply(*subject, it))

    def show_place(self) -> ActForm:
        entries: Entries = [("To", self._sides()), ("Show", self._place())]
        return ActForm(entries, edits.ShowPlace, is_private=True)

    # Arranging a battle

    def _battle(self, whose: str, default: terms.Place | None) -> Pick[terms.Place | None]:
        """A choice of the next battle at the spot or anywhere, or of the one that is open."""
        galaxy, battle = self.view.galaxy, self.view.battle
        options: dict[terms.Place | None, TextLike] = {
            None: f"{whose} next, wherever it is",
            self._spot: f"{whose} next at {galaxy.name(self._spot)}",
        }
        if battle and not battle.revealed_sides:
            default = spot_of(galaxy, battle.place)
            options[default] = f"this one, for {galaxy.name(battle.place)}"
            del options[None]
        return Pick(options.items(), default)

    def next_strategy(self) -> ActForm:
        view, battle = self.view, self.view.battle
        sides = [side for side in (*self.playing, terms.NEUTRAL) if side not in self._people]
        likely = [*(battle.sides if battle else ()), owner_of(view, self._spot)]
        first = next((side for side in likely if side in sides), None)
        entries: Entries = [
            ("Side", Pick([(side, side_named(view, side)) for side in sides], first)),
            ("Will be", Pick([(each, each) for each in terms.STRATEGIES])),
            ("In which battle", self._battle("its", None)),
        ]
        return ActForm(entries, edits.NextStrategy, is_private=True)

    def table_dice(self) -> ActForm:
        return ActForm([("In which battle", self._battle("the", self._spot))], edits.TableDice)

    def call_off(self) -> ActForm:
        which = Pick(self.arranged.items(), note=lambda each: f"{self.arranged[each]}.")
        return ActForm([("Call off", which)], edits.CallOff, is_private=True)

    # Correcting the position

    def holder(self) -> ActForm:
        holder = self._sides(or_neutral=True)
        return ActForm([("Held by", holder)], lambda side: edits.SetHolder(self._spot, side))

    def people(self) -> ActForm:
        planet = self.view.planets[self._spot]
        workers = {job: planet.jobs.get(job, 0) for job in terms.RESOURCES}
        now = workers | {"Of all those, tired": planet.tapped}

        def edit(*counts: int) -> Edit:
            jobs = dict(zip(terms.RESOURCES, counts, strict=False))
            return edits.SetPeople(self._spot, jobs, counts[-1])

        return ActForm(
            [(label, Number(now[label], 0, terms.MAX_POPULATION)) for label in now], edit
        )

    def structure(self) -> ActForm:
        known = (view.structures.get(self._spot) for view in self._views.values())
        now = next(filter(None, known), Trait("", 20))
        picks = [(None, "any strategy"), *((each, each) for each in terms.STRATEGIES)]
        entries: Entries = [
            ("Name", Words(now.name, hint="none")),
            ("Percentage", Number(now.percent, -100, 500)),
            ("When its guards pick", Pick(picks, now.strategy)),
            ("Against", Pick(picks, now.against)),
        ]

        def edit(name: str, *rest: Any) -> Edit:
            return edits.SetStructure(self._spot, Trait(name, *rest) if name else None)

        return ActForm(entries, edit)

    def work(self) -> ActForm:
        works = [(key, each.name) for key, each in self.view.ruleset.works.items()]
        work = Pick[str | None]([(None, "none"), *works])
        return ActForm([("Work", work)], lambda key: edits.SetWork(self._spot, key))

    def add_units(self) -> ActForm:
        entries: Entries = [
            ("For", self._sides(or_neutral=True)),
            ("At", self._place()),
            ("How many", Number(1, 1, terms.MAX_UNITS)),
            ("Class", Pick(enumerate(terms.CLASSES))),
            ("With starships", yes_or_no(not self.is_planet)),
        ]

        def edit(side: terms.Side, place: terms.Place, count: int, rank: int, ships: bool) -> Edit:
            return edits.AddUnits(side, place, count, terms.INVESTABLE[not ships : rank + 1])

        return ActForm(entries, edit)

    def change_unit(self, subject: Subject) -> ActForm:
        unit = self.units[subject]
        entries: Entries = [
            ("Power", Number(unit.power, 1, self.view.ruleset.units.power[-1])),
            ("Place", Words(place_label(self.view, unit.place), 100)),
            ("Name", Words(unit.name or "", hint=unit.title(self.view.galaxy))),
            *((each, yes_or_no(each in unit.kit)) for each in terms.INVESTABLE),
        ]

        def edit(power: int, place: str, name: str, *has: bool) -> Edit:
            kit = terms.kit_of(
                *(each for each, given in zip(terms.INVESTABLE, has, strict=True) if given)
            )
            return edits.ChangeUnit(*subject, self._place_named(place), power, kit, name or None)

        return ActForm(entries, edit)

    def _place_named(self, typed: str) -> terms.Place:
        def plain(name: str) -> str:
            return name.replace("–", "-").removeprefix("the ").removesuffix(" lane")

        places = {plain(self.view.galaxy.name(place)): place for place in self.view.galaxy.places}
        known = Vocabulary(places)
        if (name := known.exact(plain(typed))) is None:
            advice = known.advice(typed, "Type a planet, a planet and “orbit”, or a lane as A-B.")
            raise terms.Refusal(f"There is no such place. {advice}")
        return places[name]

    def remove_units(self, subject: Subject) -> ActForm:
        side, unit = subject.side, self.units[subject]
        others = [each for each in self._views[side].units_at(unit.place) if each.id != unit.id]
        ids = ids_of([unit, *(each for each in others if each.kit == unit.kit)])
        count = (f"How many, of {len(ids)}", Number(1, 1, len(ids)))
        return ActForm([count], lambda number: edits.RemoveUnits(side, ids[:number]))

    def posts(self) -> dict[Subject, str]:
        """Every commander's post, and a new one for each side that has units here."""
        found = {}
        for side in self.playing:
            staff = self._views[side].army.commanders
            for index, each in enumerate(staff):
                found[Subject(side, index)] = each.name + " (dead)" * (each.unit is None)
            if any(each.side == side for each in self.units):
                found[Subject(side, len(staff))] = "a new commander"
        return found

    def commander(self, subject: Subject) -> ActForm:
        view = self._views[subject.side]
        here = {each.number: unit for each, unit in self.units.items() if each.side == subject.side}
        new = Commander("", 2, 2, 2, 2, min(view.ruleset.doctrines), next(iter(here), None))
        now = (*view.army.commanders, new)[subject.number]
        units = ({now.unit: view.army.units[now.unit]} if now.unit else {}) | here
        rides: list[tuple[int | None, TextLike]] = [
            (number, f"{unit.title(view.galaxy)}, at {view.galaxy.name(unit.place)}")
            for number, unit in units.items()
        ]
        figures = ("brains", "clout", "reaction", "strategy")
        entries: Entries = [
            ("Name", Words(now.name)),
            ("Rides with", Pick([(None, "nobody: is dead or gone"), *rides], now.unit)),
            *((each.title(), Number(getattr(now, each), 0, 4)) for each in figures),
            ("Doctrine", Pick([(each, each) for each in view.ruleset.doctrines], now.doctrine)),
            ("Headstrong", yes_or_no(now.headstrong)),
            *[("Keeps the gift", yes_or_no(True))] * bool(now.gift),
        ]

        def edit(name: str, unit: int | None, *rest: Any) -> Edit:
            if not name:
                raise terms.Refusal("A commander needs a name.")
            values = dict(zip((*figures, "doctrine", "headstrong", "gift"), rest, strict=False))
            values["gift"] = now.gift if values.get("gift") else None
            return edits.SetCommander(*subject, replace(now, name=name, unit=unit, **values))

        return ActForm(entries, edit)

    def perk(self) -> ActForm:
        perks = self.view.ruleset.perks
        named = [(key, f"{it.name} ({it.kind})") for key, it in perks.items() if it.kind != "twist"]
        entries: Entries = [
            ("Side", self._sides()),
            ("Perk", Pick(named, note=lambda key: perks[key].text)),
            ("It is", Pick([(True, "granted"), (False, "taken away")])),
        ]
        return ActForm(entries, edits.SetPerk)

    def points(self) -> ActForm:
        def edit(side: terms.Side, change: int) -> Edit:
            paid = self.view.scoreboard.points.get(side, 0)
            if paid + change < 0:
                raise terms.Refusal(
                    f"Only the {paid} points that it has been paid can be taken away."
                )
            return edits.SetPoints(side, paid + change)

        change = Number(0, -_MAX_POINTS, _MAX_POINTS)
        return ActForm([("Of", self._sides()), ("Points, more or fewer", change)], edit)
