"""The forecast shown before an attack, and the odds page that it shares with sealing."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from nineTox.chronicle.phrases import places_listed
from nineTox.odds.phrases import percent
from nineTox.odds.pools import uncertain
from nineTox.rules.knowledge.battles import chose_in, known_strategy, refuge, wreckage_targets
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.model.orders import Attack
from nineTox.rules.model.terms import ATTACKER, DEFENDER, STRATEGIES, Strategy
from nineTox.rules.model.view import View
from nineTox.ui.base_app import app_of
from nineTox.ui.battle import pick_history
from nineTox.ui.battle.forces import Forces
from nineTox.ui.battle.odds_table import OddsTable
from nineTox.ui.keys import Action, actions
from nineTox.ui.phrases import battle_title, warning
from nineTox.ui.text import dim, lines, text
from nineTox.ui.widgets.page import Page, Panel, T

_SMALL_PRINT = "Assumes good soak. Omits Tactics, manoeuvres and modifiers you cannot know."
_ASSUMED = (
    "The odds take it that cautious sides soak well after the roll, and that strike groups keep "
    "all their hits. They leave out Tactics rolls, manoeuvres, and modifiers that you cannot know."
)


class OddsPage(Page[T]):
    """The base of the forecast and sealing screens: both forces, the odds and past picks."""

    DEFAULT_CSS = """
    OddsPage #outlook, OddsPage .small-print { height: auto; padding: 0 1; }
    OddsPage #details { height: 1fr; }
    OddsPage.-choices .small-print { display: none; }
    OddsPage #details > Panel { width: 1fr; height: 100%; }
    """
    AUTO_FOCUS = "OddsTable"
    BINDINGS = actions(
        "Odds", Action("matchups", "n", "nine matchups", "Show or hide the sums behind the choices")
    )

    def __init__(self, view: View, aside: str, open_to_me: tuple[Strategy, ...] = ()) -> None:
        super().__init__(battle_title(view, view.fighting), text((aside, "$accent")))
        self.view = view
        self.table = OddsTable(view, open_to_me)
        self._outlook = Static(id="outlook", classes="short-only")
        self._notes = Panel("Outlook")

    def body(self) -> ComposeResult:
        view = self.view
        enemy = view.fighting.sides[1 - view.fighting.role_of(view.me)]
        battles, record = chose_in(view.history, enemy), Panel("What they have picked")
        record.show(pick_history.record(view, enemy, battles) if battles else [dim("Nothing yet.")])
        yield Forces(view)
        yield self.table
        yield self._outlook
        yield Static(dim(_SMALL_PRINT), classes="small-print short-only")
        yield Static(dim(_ASSUMED), classes="small-print tall-only")
        yield Horizontal(self._notes, record, id="details", classes="tall-only")

    def on_mount(self) -> None:
        self._show_matchups(app_of(self).settings.matchups)

    def action_matchups(self) -> None:
        self._show_matchups(not self.table.matchups)

    def _show_matchups(self, shown: bool) -> None:
        self.table.show_matchups(shown)
        self.set_class(not shown, "-choices")
        self.on_odds_table_solved()
        self.refresh_bindings()

    def on_odds_table_solved(self) -> None:
        urgent = list(self.warnings())
        if not self.table.matchups:
            leader, stakes = pick_history.enemy_leader(self.view), list(self._stakes())
            self._outlook.update(lines([*urgent[:1], leader, *stakes[:1]][:2]))
            self._notes.show([*urgent, leader, *stakes])
            return
        wreckage = list(self._wreckage())
        outlook = [*urgent, *self._expectation()]
        self._outlook.update(lines([*outlook[:1], *wreckage[:1]]))
        self._notes.show([*outlook, *wreckage, *self._stakes()])

    def warnings(self) -> Iterator[Content]:
        """Lines that the player must not miss. On a short screen, only the first is shown."""
        yield from ()

    def _expectation(self) -> Iterator[Content]:
        """Lines on how each strategy, and then the viewer's mix, would do against the enemy's."""
        if (viewer_odds := self.table.viewer_odds) is None:
            return
        attacking = self.view.fighting.role_of(self.view.me) == ATTACKER
        wins = {mine: viewer_odds.of_strategy(mine).won for mine in STRATEGIES}
        chances = (
            text(f"{mine} ", (percent(uncertain(won if attacking else 1 - won)), "bold"))
            for mine, won in wins.items()
        )
        against = "" if known_strategy(self.view) else " against their mix"
        yield text(
            dim(f"To {'win' if attacking else 'hold'}{against}: "), Content(", ").join(chances)
        )
        lost, dealt, *_ = viewer_odds.of_mix()
        yield text(f"By your mix, you lose {lost:.1f} on average, and they {dealt:.1f}.")

    def _wreckage(self) -> Iterator[Content]:
        """What strike groups could do to planets, theirs to the viewer's first (K4)."""
        view, odds = self.view, self.table.viewer_odds
        mine, known = view.fighting.role_of(view.me), known_strategy(view)
        if odds is None:
            return
        if known in (None, "opportunistic") and (own := wreckage_targets(view, 1 - mine)):
            steps = odds.of_matchup("aggressive", "opportunistic").strike_steps
            yield warning(
                f"Armada risks {steps:.1f} steps from strike groups: {places_listed(view, own)}."
            )
        if known in (None, "aggressive") and (theirs := wreckage_targets(view, mine)):
            steps = odds.of_matchup("opportunistic", "aggressive").strike_steps
            where = places_listed(view, theirs)
            yield dim(f"Strike groups would earn {steps:.1f} steps off an armada: {where}.")

    def _stakes(self) -> Iterator[Content]:
        view, battle = self.view, self.view.fighting
        if battle.arena == "ground":
            planet = view.planets[battle.place]
            yield text(
                f"Harm taps the fresh ({planet.fresh} here), and then drains the planet's "
                f"{planet.population} people."
            )
        if battle.limits_of(DEFENDER) and (place := refuge(view.board, battle)) is not None:
            name = view.galaxy.name(place)
            yield text(
                f"The defenders fall back to {name} on losing {battle.breaks_at}, or more than "
                "they deal."
            )
        if battle.role_of(view.me) == ATTACKER:
            yield text("If any defenders survive, your units are committed until your next turn.")


class ForecastScreen(OddsPage[Attack]):
    """Shows an attack's odds, and dismisses with the attack if the player commits to it.

    It is only for an attack that opens a battle.
    """

    BINDINGS = actions(
        "Forecast", Action("commit", "enter", "attack", "Commit to the battle, and go on to seal")
    )
    commits = ("commit",)
    HELP = f"""\
Nothing is committed yet. Once you attack, each side seals a strategy in secret, and there is no \
way back. To win is to destroy the enemy and have a unit left. Units that fail to do so do nothing \
more until your next turn.

The enemy's picks are shown with the latest at the right. {pick_history.LEGEND}"""

    def __init__(self, view: View, attack: Attack) -> None:
        opened = preview(view, attack).after
        if opened is None:
            raise ValueError("an attack is always previewed")
        super().__init__(opened, "forecast")
        self._attack = attack

    def warnings(self) -> Iterator[Content]:
        if self._attack.place in self.view.moles:
            yield text(("Your espionage is waiting here: you may see what they seal.", "$accent"))

    def action_commit(self) -> None:
        self.answer(self._attack)
