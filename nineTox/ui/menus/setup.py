"""The set-up screen: where a war is fought, by which rules, and who plays each side."""

from functools import partial
from pathlib import Path
from typing import Any, Final

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from nineTox.ai import LEVELS, TEMPERAMENTS
from nineTox.chronicle.phrases import counted
from nineTox.chronicle.records import HUMAN, MAX_PERSON_NAME, is_human, player_words
from nineTox.chronicle.rule_summaries import own_rules
from nineTox.errors import GameError
from nineTox.play.keyboard import Keyboard, start_war
from nineTox.play.tutorial import is_mission
from nineTox.rules.model.referee import DiceMode, Referee
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.terms import MAX_NAME_LENGTH, Side
from nineTox.scenarios import CatalogEntry, list_rulesets, list_scenarios, load_ruleset
from nineTox.scenarios.dealing import NO_CHOICES, Choices
from nineTox.ui.base_app import app_of
from nineTox.ui.keys import Action, actions
from nineTox.ui.map.thumbnail import Thumbnail
from nineTox.ui.menus import perks_form
from nineTox.ui.menus.setup_choices import (
    NUMBERS,
    RANDOM,
    SHAPE_NOTES,
    TEAMS,
    SetupChoices,
    line_ups,
)
from nineTox.ui.text import TextLike, columns, dim, fit, lines, text
from nineTox.ui.theme import side_glyph, side_style
from nineTox.ui.widgets.dial import Dial, DialInput, with_arrows
from nineTox.ui.widgets.dialogs import AskText, Choice, Choose, Closable, Menu
from nineTox.ui.widgets.form import Form, Number
from nineTox.ui.widgets.key_bar import KeyBar

_RANDOM_GALAXY: Final = CatalogEntry(
    RANDOM,
    "Random galaxy",
    "A fair galaxy made from a seed: the same seed, the same galaxy.",
    None,
    True,
)
_PLAYERS: Final = {
    HUMAN: "Somebody at this keyboard, behind a curtain, or a friend with a link."
} | {level: line for level, line in LEVELS.items() if level != "random"}
_TEMPERAMENT_NOTES: Final = {
    "": "No leaning: it plays each position as it finds it."
} | TEMPERAMENTS
_REFEREES: Final[dict[DiceMode | None, str]] = {
    None: "none",
    "game": "yes",
    "battles": "yes; we roll battles",
    "all": "yes; we roll all dice",
}
_ABOUT: Final = {
    "teams": "Allies pass through each other, share their secrets, and score and win together.",
    "average_dice": "With average dice every roll scores its mean. Only the picks are a gamble.",
    "referee": "A game master, who sees everything and can change the war, on the record.",
}
_LABEL_WIDTH: Final = 18
_SIZES: Final = (8, 12, 16, 24, 32, 48, 64, 100, 150, 200, 300)  # where the arrows stop


class SetupScreen(Closable[None], DialInput):
    HELP = """Up and down choose a line, left and right change it, and Enter lists or asks for its
    value. Sides take their turns in the order shown, and any of them may be a person or an AI.

    Scenario and ruleset files in your own folder are listed too; `ninetox scenario list` says
    where that is. An AI sees only what a person would, and rolls the same dice."""
    DEFAULT_CSS = """
    SetupScreen #top { height: auto; }
    SetupScreen #form { width: 48; height: auto; }
    SetupScreen Menu { height: auto; }
    SetupScreen #about { width: 1fr; height: 100%; padding: 0 1; }
    SetupScreen #rules { height: 1fr; padding: 0 1; }
    SetupScreen.-faulty #top { height: 1fr; }
    """
    BINDINGS = actions(
        "Set-up",
        Action("start", "s", "start the war", "Start the war as it is set up"),
        Action("host", "h", "host it", "Start the war, with a link for each friend"),
        Action("turn(-1)", "left", "previous", "Take the previous value", show=False),
        Action("turn(1)", "right", "next", "Take the next value", show=False),
        Action("rename", "r", "rename", "Give the marked side another name"),
        Action("name", "n", "name", "Give the name of the person who plays the marked side"),
        Action("team", "a", "ally", "Put the marked side in the next team"),
        Action("temper", "t", "temperament", "Choose how the marked AI likes to fight"),
    )
    commits = ("start", "host")

    def __init__(self, opponent: str | None = None, *, hosted: bool = False) -> None:
        """With an `opponent`, it opens with one person against that level."""
        super().__init__()
        self._is_hosted = hosted
        scenarios = [entry for entry in list_scenarios() if not is_mission(entry.key)]
        self._catalog = {"scenario": [*scenarios, _RANDOM_GALAXY], "ruleset": list_rulesets()}
        self._choices = SetupChoices.last(
            *([each.key for each in entries] for entries in self._catalog.values())
        )
        if opponent:
            self._choices.face(opponent)
        seats = self._choices.seats
        if hosted and sum(seat.player == HUMAN for seat in seats) < 2:
            seats[:2] = [replace(seat, player=HUMAN) for seat in seats[:2]]
        self._scenario: Scenario | None = None
        self._ruleset: Ruleset | None = None
        self._load_error: GameError | None = None
        self._has_own_rules = False

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            with Vertical(id="form", classes="pane") as form:
                form.border_title = "Host a new war" if self._is_hosted else "New war"
                yield Menu()
            yield VerticalScroll(Static(), id="about", classes="pane")
        yield Thumbnail(classes="pane")
        yield Static(id="rules", classes="pane")
        yield KeyBar()

    def on_mount(self) -> None:
        self.query_one("#rules").border_title = "Its own rules"
        self._change()
        if self._load_error:  # the scenario may no longer have the sides that the teams were for
            self._change(teams=())

    def on_unmount(self) -> None:
        self._choices.keep()

    # What is shown

    @property
    def _row(self) -> str:
        """The marked line: a field of `ScenarioChoice`, a side's number, or "start"."""
        marked = [menu.highlighted_option for menu in self.query(Menu)]
        return (marked and marked[0] and marked[0].id) or "scenario"

    @property
    def _side(self) -> Side | None:
        return int(self._row) if self._row.isdigit() else None

    @property
    def _perks(self) -> Choices | None:
        """The choice of perks in full, or None under rules that have none."""
        if not (self._scenario and self._ruleset and self._ruleset.perks):
            return None
        chosen = self._choices.scenario_choice.perks
        return perks_form.filled_in(chosen, self._scenario, self._ruleset)

    def _entry(self, field: str) -> CatalogEntry:
        key = getattr(self._choices.scenario_choice, field)
        return next(entry for entry in self._catalog[field] if entry.key == key)

    def _options(self) -> list[Option | None]:
        chosen = self._choices.scenario_choice

        def line(row: str, label: TextLike, value: str) -> Option:
            shown = with_arrows(fit(value, 22), "")
            return Option(text(fit(label, _LABEL_WIDTH - 1), " ", shown), row)

        options: list[Option | None] = [line("scenario", "Scenario", self._entry("scenario").name)]
        if chosen.scenario == RANDOM:
            rows = (*NUMBERS, "shape")
            options += [line(row, f"  {row}", str(getattr(chosen, row))) for row in rows]
        rules = self._ruleset.name if self._ruleset and self._has_own_rules else None
        options += [line("ruleset", "Rules", rules or self._entry("ruleset").name), None]
        if self._scenario:
            for side, name in enumerate(self._choices.names(self._scenario)):
                label = text((side_glyph(side), side_style(side)), " ", name)
                spec = self._choices.seats[side].spec
                player = player_words(spec) if is_human(spec) else spec.replace(":", ", ")
                team = self._scenario.sides[side].team
                options.append(line(str(side), label, player + f" [{team}]" * bool(team)))
            options.append(None)
            if len(self._scenario.sides) > 2:
                options.append(line("teams", "Teams", _teams_words(self._scenario)))
            average = chosen.average_dice or (self._ruleset and self._ruleset.battle.average_dice)
            options.append(line("average_dice", "Dice", "average" if average else "rolled"))
            if perks := self._perks:
                words = perks_form.all_or_none(len(perks.factions)).get(perks)
                usual = "the scenario's" if chosen.perks == NO_CHOICES else "as chosen"
                options.append(line("perks", "Perks", words or usual))
            options.append(line("referee", "Referee", _REFEREES[chosen.referee]))
            options += [Option(text(("Start the war", "bold")), "start")]
        return options

    def _about(self) -> Content:
        if self._load_error:
            return text((self._load_error.message, "$warning"))
        if self._scenario and self._side is not None:
            seat = self._choices.seats[self._side]
            tempered = seat.player != HUMAN and seat.temperament
            manner = f" {_TEMPERAMENT_NOTES[seat.temperament]}" if tempered else ""
            return lines(
                [_PLAYERS[seat.player] + manner, dim(_holdings(self._scenario, self._side))]
            )
        if self._scenario and self._row in (*NUMBERS, "shape"):
            return text(self._scenario.description)
        if self._row in _ABOUT:
            return text(_ABOUT[self._row])
        if self._row == "perks" and self._perks and self._ruleset:
            return perks_form.summary(self._perks, self._ruleset)
        if self._row == "ruleset" and self._has_own_rules:
            return text("This scenario carries rules of its own, and is played with them.")
        if self._row != "ruleset" or self._ruleset is None:
            return text(self._entry("scenario").description)
        return text(self._ruleset.description)

    def _show_about(self) -> None:
        """Describe the marked line. On the rules, their own take the place of the map."""
        self.query_one("#about Static", Static).update(self._about())
        rules = own_rules(self._ruleset) if self._ruleset and self._row == "ruleset" else ()
        rows = columns([(text((name, "bold")), gist) for name, gist in rules] or [()])
        listing = self.query_one("#rules", Static)
        listing.update(lines(rows))
        listing.display = any(rows)
        self.query_one(Thumbnail).show(None if listing.display else self._scenario)

    def _show(self) -> None:
        menu, row = self.query_one(Menu), self._row
        menu.set_options(self._options())
        rows = [option.id for option in menu.options]
        menu.highlighted = rows.index(row) if row in rows else 0
        self._show_about()

    def on_option_list_option_highlighted(self) -> None:
        self._show_about()
        self.refresh_bindings()

    # Changes

    def _change(self, **changes: Any) -> None:
        self._choices.change(**changes)
        try:
            self._scenario, self._ruleset = self._choices.scenario_choice.load()
            self._load_error = None
            chosen = self._choices.scenario_choice
            self._has_own_rules = bool(chosen.own_rules) or self._ruleset != load_ruleset(
                chosen.ruleset
            )
        except GameError as error:
            self._scenario, self._ruleset, self._load_error = None, None, error
        self.set_class(self._load_error is not None, "-faulty")
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "host":
            return not (self._is_hosted or app_of(self).hosted_title)
        if action == "temper":
            return self._side is not None and self._choices.seats[self._side].player != HUMAN
        if action == "name":
            return self._side is not None and self._choices.seats[self._side].player == HUMAN
        if action == "team":
            return self._side is not None and bool(self._scenario and self._scenario.sides[2:])
        return action != "rename" or self._side is not None

    def marked_dial(self) -> Dial[Any] | None:
        row, side = self._row, self._side

        def change(value: object) -> None:
            self._change(**{row: value})

        if side is not None:
            player = self._choices.seats[side].player
            return Dial(player, list(_PLAYERS), lambda new: self._seat(side, player=new))
        if row == "perks" and self._scenario and self._ruleset and (perks := self._perks):
            usual = perks_form.filled_in(NO_CHOICES, self._scenario, self._ruleset)
            ways = dict.fromkeys([usual, *perks_form.all_or_none(len(perks.factions)), perks])
            return Dial(perks, list(ways), lambda new: change(NO_CHOICES if new == usual else new))
        if row == "teams" and self._scenario:
            return Dial(self._labels(self._scenario), line_ups(len(self._scenario.sides)), change)
        listed = {field: [each.key for each in entries] for field, entries in self._catalog.items()}
        listed["shape"] = list(SHAPE_NOTES)
        if row == "average_dice":
            return Dial(self._choices.scenario_choice.average_dice, [False, True], change)
        if values := {**listed, **NUMBERS, "referee": list(_REFEREES)}.get(row):
            now = getattr(self._choices.scenario_choice, row)
            return Dial(now, values, change, _SIZES if row == "planets" else ())
        return None

    def _seat(self, side: Side, **changes: str) -> None:
        self._choices.seats[side] = replace(self._choices.seats[side], **changes)
        self._show()
        self.refresh_bindings()

    def on_option_list_option_selected(self) -> None:
        row, side = self._row, self._side
        if side is not None:
            self._ask_seat(side, "player", "Who plays this side?", _PLAYERS)
        elif row in NUMBERS:
            self._ask_number(row)
        elif row == "shape":
            self._ask_shape()
        elif row in self._catalog:
            self._ask_file(row)
        elif row == "perks":
            self._ask_perks()
        elif row in _ABOUT:
            self.action_turn(1)
        else:
            self.action_start()

    def _ask_seat(self, side: Side, field: str, title: str, lines: dict[str, str]) -> None:
        labels = {HUMAN: "a person", "": "none"}
        choices = [Choice(key, labels.get(key, key), line) for key, line in lines.items()]
        now = getattr(self._choices.seats[side], field)
        self.app.push_screen(
            Choose(title, choices, current=now, harmless=True),
            lambda key: None if key is None else self._seat(side, **{field: key}),
        )

    def _ask_number(self, row: str) -> None:
        now, span = getattr(self._choices.scenario_choice, row), NUMBERS[row]
        entry = (row.capitalize(), Number(now, span[0], span[-1]))
        self.app.push_screen(
            Form("Random galaxy", [entry], int, f"Type a number from {span[0]} to {span[-1]:,}."),
            lambda number: None if number is None else self._change(**{row: number}),
        )

    def _ask_shape(self) -> None:
        choices = [Choice(name, name, note) for name, note in SHAPE_NOTES.items()]
        self.app.push_screen(
            Choose("Shape", choices, current=self._choices.scenario_choice.shape, harmless=True),
            lambda name: None if name is None else self._change(shape=name),
        )

    def _ask_perks(self) -> None:
        if self._scenario and self._ruleset and self._perks:
            names = self._choices.names(self._scenario)
            self.app.push_screen(
                perks_form.perks_form(self._perks, self._ruleset, names),
                lambda perks: None if perks is None else self._change(perks=perks),
            )

    def _ask_file(self, row: str) -> None:
        choices = [Choice(entry.key, entry.name, _note(entry)) for entry in self._catalog[row]]
        self.app.push_screen(
            Choose(row.capitalize(), choices, current=self._entry(row).key, harmless=True),
            lambda key: None if key is None else self._change(**{row: key}),
        )

    def _labels(self, scenario: Scenario) -> tuple[str, ...]:
        """Each side's team as a letter, in the order in which the teams first move."""
        firsts = scenario.teams.firsts[:-1]
        return self._choices.scenario_choice.teams or tuple(
            TEAMS[sorted(set(firsts)).index(first)] for first in firsts
        )

    def action_team(self) -> None:
        if self._side is not None and self._scenario:
            labels = list(self._labels(self._scenario))
            for _ in range(2):  # once more if that would leave only one team
                labels[self._side] = TEAMS[(TEAMS.index(labels[self._side]) + 1) % len(labels)]
                if len(set(labels)) > 1:
                    break
            self._change(teams=tuple(labels))

    def action_name(self) -> None:
        if (side := self._side) is not None:
            self.app.push_screen(
                AskText(
                    "Who plays it?",
                    value=self._choices.seats[side].person,
                    longest=MAX_PERSON_NAME,
                    check=lambda name: None if name.isprintable() else "That cannot be printed.",
                ),
                lambda name: None if name is None else self._seat(side, person=name),
            )

    def action_temper(self) -> None:
        if self._side is not None:
            self._ask_seat(
                self._side, "temperament", "How does it like to fight?", _TEMPERAMENT_NOTES
            )

    def action_rename(self) -> None:
        side = self._side
        if side is None or self._scenario is None:
            return
        scenario = self._scenario
        self.app.push_screen(
            AskText(
                "Rename the side",
                value=self._choices.names(scenario)[side],
                longest=MAX_NAME_LENGTH,
                check=partial(self._choices.name_problem, scenario, side),
            ),
            lambda name: self._seat(side, name=name) if name else None,
        )

    def action_host(self) -> None:
        self.action_start(hosted=True)

    def action_start(self, *, hosted: bool = False) -> None:
        choices = self._choices

        def new_save(folder: Path | None) -> Keyboard:
            scenario, ruleset = choices.scenario_choice.load()
            dice, players = choices.scenario_choice.referee, choices.players(scenario)
            referee = Referee(dice=dice) if dice else None
            perks = perks_form.filled_in(choices.scenario_choice.perks, scenario, ruleset)
            scenario = choices.renamed(scenario)
            if choices.scenario_choice.average_dice:
                ruleset = ruleset.with_average_dice()
            return start_war(scenario, ruleset, players, None, folder, referee, perks)

        app_of(self).open_new(new_save, hosted=hosted or self._is_hosted)


def _teams_words(scenario: Scenario) -> str:
    """Such as "●▲ against ■◆"."""
    teams = ["".join(map(side_glyph, team)) for team in scenario.teams.groups]
    between = " against " if len(teams) == 2 else " v "
    return between.join(teams) if scenario.teams.has_allies else "each for itself"


def _note(entry: CatalogEntry) -> str:
    if entry.error:
        return "has mistakes: choose it to see them"
    size = f"{len(entry.sides)} sides, {entry.planets} planets" if entry.sides else ""
    return (size or entry.description) + " (your own)" * (not entry.shipped)


def _holdings(scenario: Scenario, side: Side) -> str:
    planets = sum(planet.holder == side for planet in scenario.planets)
    units = scenario.sides[side].units
    marine = sum(unit.power for unit in units if unit.marine)
    guard = sum(unit.power for unit in units) - marine
    return f"{counted(planets, 'planet')}\nguard {guard}, marine {marine}"
