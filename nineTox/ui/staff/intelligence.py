"""The page of what a side has learned and prepared: dossiers, reports, bonuses and briefings."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual.app import ComposeResult

from nineTox.chronicle.phrases import counted, listed
from nineTox.odds.tells import NO_LEADER, reported_doctrine
from nineTox.rules.model.agency import Report
from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.terms import NEUTRAL, Place, Side
from nineTox.rules.model.view import Officer, View
from nineTox.ui.battle import pick_history
from nineTox.ui.map.inset import BesideInset, Inset
from nineTox.ui.phrases import (
    SHORT_NAMES,
    doctrine_words,
    manoeuvre_card,
    reputation,
    side_named,
    signed_dice,
    trait_words,
    unit_kind,
)
from nineTox.ui.staff.page import side_heading
from nineTox.ui.text import TextLike, columns, dim, side_label, text
from nineTox.ui.widgets.page import Page, Panel
from nineTox.ui.widgets.table import ListTable


class Item(NamedTuple):
    """An entry of the page: its row in the list, its details, and its place on the map."""

    kind: str
    subject: TextLike
    gist: TextLike
    detail: Sequence[TextLike]
    place: Place | None = None


class IntelligencePage(Page[None]):
    DEFAULT_CSS = """
    IntelligencePage ListTable { height: auto; max-height: 50%; }
    IntelligencePage Panel { height: 1fr; }
    """
    AUTO_FOCUS = "ListTable"
    HELP = f"""\
A report is live until your next turn, and then keeps its date. Banked bonuses, spies and \
manoeuvres are neither used nor used up against a much weaker enemy.

A dossier weighs the doctrines of a commander's school, if it has one, against its picks. The \
levels up to the captain mostly pick by doctrine; higher ones and other people need not. \
{pick_history.LEGEND}"""

    def __init__(self, view: View, players: Sequence[str] = ()) -> None:
        super().__init__("Intelligence", side_heading(view))
        self._items = [
            *_boons(view),
            *_spies(view),
            *_banked(view),
            *_briefings(view),
            *(each for side in view.enemies for each in _dossiers(view, side, players)),
            *(
                _report(view, each)
                for each in sorted(view.reports.values(), key=lambda it: -it.round)
            ),
            *_neutral_records(view),
            *_structures(view),
        ]
        self._index: ListTable[Item] = ListTable("On file", empty="Nothing yet.")
        self._detail = Panel()
        self._inset = Inset(view)

    def body(self) -> ComposeResult:
        yield BesideInset(self._inset, self._index, self._detail)

    def on_mount(self) -> None:
        self._index.fill(self._items, lambda item: (dim(item.kind), item.subject, item.gist))
        self.on_list_table_moved()

    def on_list_table_moved(self) -> None:
        if (item := self._index.current) is None:
            waiting = "The enemy's free picks are filed here after each battle, with reports."
            self._detail.show([dim(waiting)])
            return
        self._detail.show(item.detail, item.subject)
        self._inset.point_at(item.place)


def _boons(view: View) -> Iterator[Item]:
    for boon in view.agency.boons:
        where = "anywhere" if boon.planet is None else view.galaxy.name(boon.planet)
        there = "" if boon.planet is None else f" on or above {where}"
        detail = f"From the referee, for your next battle{there}: {boon.words}."
        yield Item("award", where, boon.words, [detail], boon.planet)


def _spies(view: View) -> Iterator[Item]:
    for place in view.moles:
        name = view.galaxy.name(place)
        detail = (
            f"In your first battle against any of the units that were at {name}, they pick first "
            "and you see their choice. The spy leaves as your next turn opens."
        )
        yield Item("spy", name, "waiting for a battle, until your next turn", [detail], place)


def _banked(view: View) -> Iterator[Item]:
    charges, weak_points = view.agency.demolitions, view.agency.critical_locations
    for planet in sorted({*charges, *weak_points}):
        parts = [f"{signed_dice(charges[planet])} of demolitions"] if planet in charges else []
        if planet in weak_points:
            parts.append(f"+{weak_points[planet]}% for a critical location")
        gist, name = ", ".join(parts), view.galaxy.name(planet)
        detail = f"In your next battle on or above {name}: {gist}."
        yield Item("banked", name, gist, [detail], planet)


def _briefings(view: View) -> Iterator[Item]:
    for number, briefing in enumerate(view.army.briefings):
        if units := [unit for unit in view.army.units.values() if unit.briefing == number]:
            manoeuvre = view.ruleset.manoeuvres[briefing.manoeuvre]
            ready = "ready" if briefing.ready else "ready next turn"
            gist = f"{manoeuvre.arena}, {counted(len(units), 'unit')}, {ready}"
            card = manoeuvre_card(manoeuvre, briefing.hunch or None)
            detail: list[TextLike] = [card, "", *_units(view, units, placed=True)]
            yield Item("briefing", manoeuvre.name, gist, detail, units[0].place)


def _report(view: View, report: Report) -> Item:
    date = "live" if report.place in view.agency.watching else f"round {report.round}"
    force = f"{counted(len(report.units), 'unit')}, power {power_of(report.units)}"
    detail: list[TextLike] = [text(side_named(view, report.side), f", {force}  ", dim(date))]
    if report.structure:
        detail.append(text(dim("structure "), trait_words(report.structure)))
    detail += [text(f"{whose}: ", doctrine_words(view, key)) for whose, key in report.doctrines]
    for origin in sorted({unit.origin for unit in report.units}):
        detail += [dim("trait ") + trait_words(each) for each in view.galaxy.sectors[origin].traits]
    detail += _units(view, report.units, placed=False)
    subject = side_label(report.side, view.galaxy.name(report.place))
    gist = text((f"{date}: ", "$accent" if date == "live" else ""), force)
    return Item("report", subject, gist, detail, report.place)


def _units(view: View, units: Sequence[Unit], *, placed: bool) -> Sequence[TextLike]:
    rows = []
    for unit in units:
        power = f"{unit.power}/{view.ruleset.units.power[unit.rank]}"
        kit = " ".join(SHORT_NAMES[each] for each in unit.kit)
        note = view.galaxy.name(unit.place) if placed else kit
        rows.append((unit.title(view.galaxy), unit_kind(unit), power, dim(note)))
    return columns(rows, right=[2])


def _open_dossier(view: View, side: Side, officer: Officer | None, battles: list[Battle]) -> Item:
    """What is known of a leader of an open side, or of its forces that have none (C11)."""
    known = officer.known if officer else None
    gist = doctrine_words(view, known.doctrine if known else view.doctrines[side])
    detail: list[TextLike] = [gist, dim("This side always keeps to its doctrines.")]
    if officer and known:
        detail += [f"At {view.galaxy.name(officer.place)}.", *reputation(officer, True)]
        detail.append(f"Brains {known.brains}, Strategy {known.strategy}.")
    detail += ["", *pick_history.record(view, side, battles)] if battles else []
    place = officer.place if officer else min(view.held_by(side), default=0)
    return Item(
        "dossier", side_label(side, officer.name if officer else NO_LEADER), gist, detail, place
    )


def _dossiers(view: View, side: Side, players: Sequence[str]) -> Iterator[Item]:
    """A dossier on each living commander, and on any other leader that the side has had."""
    living = {each.name: each for each in view.officers if each.side == side}
    for name, dossier in pick_history.dossiers(view, side, players).items():
        officer, battles = living.get(name), dossier.battles
        if side in view.doctrines and (officer or name == NO_LEADER):
            yield _open_dossier(view, side, officer, battles)
            continue
        if not (officer or battles):
            continue
        detail: list[TextLike] = []
        if officer:
            where = f", at {view.galaxy.name(officer.place)}" + ", headstrong" * dossier.headstrong
            detail += [
                text(side_named(view, side), where),
                *reputation(officer, bool(dossier.follows)),
            ]
            detail += [_school(view, officer.school)] if officer.school and dossier.follows else []
        if is_active := bool(officer) or name == NO_LEADER:
            detail.append(pick_history.reading(view, side, dossier))
            detail += pick_history.suggestions(view, dossier)
        detail += ["", *pick_history.record(view, side, battles)] if battles else []
        gist = pick_history.reading(view, side, dossier, brief=True) if is_active else dim("dead")
        place = officer.place if officer else battles[-1].place
        yield Item("dossier", side_label(side, name), gist, detail, place)
        if officer and officer.gift and officer.gift.studies:
            notes = pick_history.notes_on(view, view.me)
            yield Item("noticed", side_label(side, name), notes[0], notes, place)


def _school(view: View, school: str) -> TextLike:
    taught = [key for key, each in sorted(view.ruleset.doctrines.items()) if each.school == school]
    return text("Of the ", (school, "$accent"), f" school, whose doctrines are {listed(taught)}.")


def _neutral_records(view: View) -> Iterator[Item]:
    for name, battles in pick_history.by_leader(view, NEUTRAL).items():
        doctrine = reported_doctrine(view, name)
        detail = [doctrine_words(view, doctrine)] if doctrine else []
        detail += pick_history.record(view, NEUTRAL, battles)
        gist = pick_history.letters(battles, NEUTRAL, 12)
        yield Item("picks", side_label(NEUTRAL, name), gist, detail, battles[-1].place)


def _structures(view: View) -> Iterator[Item]:
    for planet, structure in view.structures.items():
        name, words = view.galaxy.name(planet), trait_words(structure)
        subject = side_label(view.planets[planet].holder, name)
        yield Item("structure", subject, words, [f"For whoever defends {name}: {words}."], planet)
