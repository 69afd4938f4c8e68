"""The panels that show both forces before a battle's reveal, as far as the viewer knows them."""

from collections.abc import Iterator, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from nineTox.chronicle.phrases import counted
from nineTox.odds.tells import Dossier, reported_doctrine
from nineTox.rules.knowledge.battles import Lineup, engaged_power, engagement, own_units
from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.battle import BattleSecrets
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.terms import ATTACKER, Place, Role, Side
from nineTox.rules.model.view import View
from nineTox.ui import phrases
from nineTox.ui.battle import pick_history
from nineTox.ui.text import columns, dim, text
from nineTox.ui.theme import side_style
from nineTox.ui.widgets.page import Panel


class Forces(Horizontal):
    """A panel for each force. The viewer's is on the left, as its figures are in the odds table."""

    DEFAULT_CSS = """
    Forces { height: 1fr; min-height: 3; }
    Forces > Panel { width: 1fr; height: 100%; }
    """

    def __init__(
        self, view: View, dossier: Dossier | None, *, leader_is_known: bool = True
    ) -> None:
        super().__init__()
        self._view, self._dossier, self._leader_is_known = view, dossier, leader_is_known
        self._panels = (Panel(), Panel())

    def compose(self) -> ComposeResult:
        self._fill(self.app.size.width, 0)  # so that the first layout is seldom done again
        yield from self._panels

    def on_resize(self) -> None:
        self._fill(*self.size)

    def _fill(self, width: int, height: int) -> None:
        view, battle = self._view, self._view.fighting
        mine = battle.role_of(view.me)
        lineups = engagement(view).lineups
        for panel, role in zip(self._panels, (mine, 1 - mine), strict=True):
            side, power = battle.sides[role], battle.powers[role]
            bar = phrases.gauge(power, max(battle.powers), width // 2 - 18, side_style(side))
            if role == mine:
                rest = [*_own_lines(view, lineups[role])]
            else:
                rest = [*_enemy_lines(view, lineups[role], self._dossier, self._leader_is_known)]
            units = _known_units(view, role)
            roomy = len(rest) + len(units) <= height - 3
            rest += _one_by_one(view, units) if roomy else _by_kind(units)
            strength = text(dim("power "), (f"{power:<4} ", "bold"), bar.rstrip())
            if (engaged := engaged_power(view.board.rules_of(side), power)) < power:
                why = view.board.why(side, "most_engaged")
                rest.insert(0, dim(f"Only {engaged} of it rolls dice{why}."))
            panel.show([strength, *rest], phrases.role_title(view, battle, role))


def _own_lines(view: View, lineup: Lineup) -> Iterator[Content]:
    secrets = view.battle_secrets or BattleSecrets(())
    if secrets.leader is not None:
        leader = view.army.commanders[secrets.leader]
        where = "" if secrets.on_site else " from afar"
        far = f", {counted(secrets.distance, 'lane')} off" if secrets.distance else ""
        yield text(leader.name, dim(f" leads{where}{far}"))
        if isinstance(view.question, AskStrategy) and view.question.counsel:
            yield dim(f"Doctrine ({leader.doctrine}) says {view.question.counsel}.")
    elif view.army.commanders:
        yield dim("No commander leads.")
    if secrets.manoeuvre:
        how = "adopted" if secrets.briefing is None else "prepared"
        yield text((view.ruleset.manoeuvres[secrets.manoeuvre].name, "$accent"), dim(f", {how}"))
    yield from _modifiers(lineup)


def _enemy_lines(
    view: View, lineup: Lineup, dossier: Dossier | None, leader_is_known: bool
) -> Iterator[Content]:
    battle = view.fighting
    role = 1 - battle.role_of(view.me)
    side, place = battle.sides[role], _place_of(view, role)
    if dossier:
        if leader := view.leaders[role]:
            yield text(leader.name, dim(" leads"), _so_far(dossier, side))
            if leader.character and dossier.follows:
                yield text((leader.character, "italic $dim"))
        elif dossier.battles and leader_is_known:
            yield text(dim("Nobody leads"), _so_far(dossier, side))
        if dossier.known and dossier.follows:
            yield phrases.doctrine_words(view, dossier.doctrine)
    elif doctrine := reported_doctrine(view, view.galaxy.name(place)):
        yield phrases.doctrine_words(view, doctrine)
    yield from _modifiers(lineup)
    if _known_units(view, role):
        live = place in view.agency.watching
        yield dim("Your agents see:" if live else f"Reported in round {view.reports[place].round}:")
    elif place in view.galaxy.surfaces and role != ATTACKER:
        bars = view.bars[place]
        yield text((f"guard {bars.guard}", "$guard"), "  ", (f"marine {bars.marine}", "$marine"))


def _so_far(dossier: Dossier, side: Side) -> Content:
    picks = pick_history.letters(dossier.battles, side, 7)
    return text(dim("; so far "), picks) if picks else Content()


def _place_of(view: View, role: Role) -> Place:
    return view.fighting.origin if role == ATTACKER else view.fighting.place


def _known_units(view: View, role: Role) -> Sequence[Unit]:
    side = view.fighting.sides[role]
    if view.battle_secrets and side == view.side:
        return own_units(view)
    report = view.reports.get(_place_of(view, role))
    return report.units if report and report.side == side else ()


def _modifiers(lineup: Lineup) -> Iterator[Content]:
    if lineup.directed:
        yield text((phrases.signed_dice(lineup.directed), "$accent"), " Direct Strategy")
    for each in lineup.modifiers:
        amount = (
            f"{phrases.signed(each.percent)}%" if each.percent else phrases.signed_dice(each.dice)
        )
        when = phrases.conditions(each.strategy, each.against)
        yield text((amount, "$accent"), f" {each.label}", dim(when))
    if lineup.free_soak:
        yield text((str(lineup.free_soak), "$accent"), " free soak")


def _one_by_one(view: View, units: Sequence[Unit]) -> list[Content]:
    rows = [(unit.title(view.galaxy), phrases.unit_kind(unit), str(unit.power)) for unit in units]
    return columns(rows, right=[2], gap=1)


def _by_kind(units: Sequence[Unit]) -> list[Content]:
    kinds: dict[str, list[Unit]] = {}
    for unit in sorted(units, key=lambda unit: (-unit.rank, not unit.marine)):
        kinds.setdefault(unit.kind, []).append(unit)
    rows = [
        (f"{len(alike)} ×", phrases.unit_kind(alike[0]), dim(f"power {power_of(alike)}"))
        for alike in kinds.values()
    ]
    return columns(rows, right=[0], gap=1)
