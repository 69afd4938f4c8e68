"""The briefing dialog, which lists the news that a side could see since its last turn."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from nineTox.chronicle.narration import NewsLine
from nineTox.chronicle.phrases import date_of, places_listed
from nineTox.rules.events.war import Marched, Stepped
from nineTox.rules.model.terms import Place, Side
from nineTox.rules.model.view import View
from nineTox.ui.battle.reveal import RevealScreen
from nineTox.ui.battle.roll_dialog import Roll, RollScreen
from nineTox.ui.phrases import coloured, marked, side_named
from nineTox.ui.text import lines, text
from nineTox.ui.war.order_warnings import Alert, lead_sum
from nineTox.ui.widgets.dialogs import Dialog, Menu

_SECTIONS: Final = ("The table", "The score", "The war", "Your army", "The planets", "Movements")
_SECTION_OF: Final = {
    **dict.fromkeys(("upkeep", "equip", "plan", "command"), "Your army"),
    **dict.fromkeys(("lead", "score", "flashpoint"), "The score"),
    **dict.fromkeys(("ruling", "seats"), "The table"),
    "move": "Movements",
    **dict.fromkeys(("levy", "retool", "rebuild", "work"), "The planets"),
}
_MAX_ALIKE: Final = 3
_MAX_WIDTH: Final = 110
_MARGINS: Final = 11  # the frame, its paddings, the scrollbar and the glyphs


def _merge_routine_news(view: View, news: Sequence[NewsLine]) -> list[NewsLine]:
    """Merge a side's many levies, retoolings or moves into a line. Its largest moves stay apart."""
    routine: dict[tuple[str, Side], list[NewsLine]] = {}
    for line in news:
        if line.kind in ("levy", "retool", "rebuild", "move") and line.side is not None:
            routine.setdefault((line.kind, line.side), []).append(line)
    result = list(news)
    for (kind, side), group in routine.items():
        if len(group) <= _MAX_ALIKE + 1:
            continue
        if kind == "move":
            group = sorted(group, key=_size, reverse=True)[_MAX_ALIKE:]
        where = places_listed(view, list(dict.fromkeys(line.place or 0 for line in group)))
        verb = {
            "levy": f"levied {sum(map(_size, group))} militia on",
            "retool": "retooled",
            "rebuild": "won workers back on",
            "move": f"made {len(group)} smaller moves, to",
        }[kind]
        merged = set(map(id, group))
        result = [line for line in result if id(line) not in merged]
        result.append(replace(group[0], text=f"{view.side_name(side)} {verb} {where}."))
    return result


def _size(line: NewsLine) -> int:
    match line.event:
        case Marched(power=size) | Stepped(steps=size):
            return size
    return 0


class BriefingDialog(Dialog[Place]):
    """Lists the news by section. Choosing a line opens its dice, or dismisses with its place."""

    DEFAULT_CSS = f"""
    BriefingDialog #frame {{ width: {_MAX_WIDTH}; }}
    BriefingDialog Menu {{ height: auto; max-height: 75vh; }}
    BriefingDialog Menu > .option-list--option-disabled {{ color: $accent; }}
    """
    HELP = """All that your side could see since it last ended its turn. Enter on a line with ▸
    opens its dice; on any other it takes the cursor there."""

    def __init__(self, view: View, news: Sequence[NewsLine], alerts: Sequence[Alert] = ()) -> None:
        name = side_named(view, view.me)
        super().__init__(text("Briefing for ", name, f", {date_of(view.round)}"))
        self._view = view
        news = _merge_routine_news(view, news)
        self._rows: list[NewsLine | Alert | str | None] = [None]
        sections: dict[str, list[NewsLine | Alert]] = {section: [] for section in _SECTIONS}
        for line in news:
            sections[_SECTION_OF.get(line.kind, "The war")].append(line)
        sections["The score"] += map(Alert, lead_sum(view))
        for section, rows in ({"The last stand": list(alerts)} | sections).items():
            self._rows += [section, *rows] if rows else []

    def body(self) -> ComposeResult:
        yield Menu(*map(self._option, self._rows))

    def on_resize(self) -> None:
        menu = self.query_one(Menu)
        highlighted = menu.highlighted
        menu.set_options(map(self._option, self._rows))
        menu.highlighted = highlighted

    def _option(self, row: NewsLine | Alert | str | None) -> Option:
        if row is None:
            return Option(text("To the war room"))
        if isinstance(row, str):
            return Option(text("\n", (row, "bold")), disabled=True)
        width = min(self.app.size.width, _MAX_WIDTH) - _MARGINS
        if isinstance(row, Alert):
            return Option(lines([line.pad_left(1) for line in row.words.wrap(width)]))
        opens = row.battle or isinstance(row.event, Roll)
        first, *rest = coloured(row).wrap(width)
        head = text(("▸" if opens else " ", "bold"), marked(row, first))
        return Option(lines([head, *(text("   ", more) for more in rest)]))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        row = self._rows[event.option_index]
        if not isinstance(row, NewsLine):
            self.answer(row.place if isinstance(row, Alert) else None)
        elif self.app.screen is not self:
            return
        elif row.battle:
            # The line's own record may be from before the battle was settled.
            battle = next((b for b in self._view.history if b.number == row.battle.number), None)
            self.app.push_screen(RevealScreen(battle or row.battle, self._view, animate=False))
        elif isinstance(row.event, Roll):
            self.app.push_screen(RollScreen(self._view, row.event))
        else:
            self.answer(row.place)
