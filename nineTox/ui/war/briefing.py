"""The briefing dialog: the three things that matter since a side's last turn, and all its news."""

from collections.abc import Callable, Sequence
from typing import Final

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from nineTox.chronicle.narration import NewsLine
from nineTox.chronicle.phrases import counted, places_listed
from nineTox.rules.events.war import Marched, Stepped
from nineTox.rules.model.terms import Place, Side
from nineTox.rules.model.view import View
from nineTox.ui.battle.reveal import RevealScreen
from nineTox.ui.battle.roll_dialog import Roll, RollScreen
from nineTox.ui.keys import Action, actions
from nineTox.ui.phrases import coloured, marked, side_named
from nineTox.ui.text import dim, lines, text
from nineTox.ui.war.headlines import headlines
from nineTox.ui.war.order_warnings import Alert
from nineTox.ui.widgets.dialogs import Dialog, Menu, Passable
from nineTox.ui.widgets.screen import room_on

_SECTIONS: Final = ("The table", "The score", "The war", "Your army", "The planets", "Movements")
_SECTION_OF: Final = {
    **dict.fromkeys(("upkeep", "equip", "plan", "command"), "Your army"),
    **dict.fromkeys(("lead", "score", "flashpoint"), "The score"),
    **dict.fromkeys(("ruling", "seats", "trigger"), "The table"),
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


class BriefingDialog(Dialog[Alert], Passable[Alert]):
    """Lists the headlines, and on request all the news. It dismisses with the line chosen.

    It stands at the foot of the screen, and `point` is called with the place of the marked line.
    """

    DEFAULT_CSS = f"""
    BriefingDialog {{ align: center bottom; background: transparent; }}
    BriefingDialog #frame {{ width: {_MAX_WIDTH}; }}
    BriefingDialog Menu > .option-list--option-disabled {{ color: $accent; }}
    """
    SCOPED_CSS = False
    BINDINGS = actions(
        "Briefing",
        *(
            Action(f"go({index})", str(index + 1), f"go to {nth}", f"Go to the {nth} line", False)
            for index, nth in enumerate(("first", "second", "third"))
        ),
        Action("all", "n", "all the news", "List all the news, or only what matters most"),
        Action("dice", "d", "dice", "Open the dice of the marked line"),
    )
    HELP = """What matters most of all that your side could see since it last ended its turn.
    A line's number, or Enter, takes the cursor to its place on the map.
    The orders' keys in the lower border work here too, and close it."""

    def __init__(
        self,
        view: View,
        news: Sequence[NewsLine],
        alerts: Sequence[Alert] = (),
        point: Callable[[Place], None] = lambda _: None,
    ) -> None:
        super().__init__(text("Briefing for ", side_named(view, view.me), f", round {view.round}"))
        self._view, self._point, self._menu = view, point, Menu()
        self._headlines = headlines(view, news, alerts)
        sections: dict[str, list[Alert]] = {section: [] for section in _SECTIONS}
        for line in _merge_routine_news(view, news):
            entry = Alert(marked(line, coloured(line)), line.place, line)
            sections[_SECTION_OF.get(line.kind, "The war")].append(entry)
        self._news: list[Alert | str] = []
        for section, rows in ({"The last stand": list(alerts)} | sections).items():
            self._news += [section, *rows] if rows else []
        self._rows: Sequence[Alert | str] = self._headlines or self._news

    def body(self) -> ComposeResult:
        self._list()
        self._point_at_marked()  # before the first frame, which would otherwise be drawn twice
        yield self._menu

    def on_resize(self) -> None:
        self._list(self._menu.highlighted)

    def _list(self, highlighted: int | None = None) -> None:
        width, menu = min(self.app.size.width, _MAX_WIDTH) - _MARGINS, self._menu
        options, height = [], 0
        for number, row in enumerate(self._rows, 1):
            head = text((f"{number} ", "bold $accent")) if self._rows is self._headlines else ""
            if isinstance(row, str):
                found = [Content(), text((row, "bold"))][number == 1 :]
            else:
                first, *rest = row.words.wrap(width)
                indent = " " * (len(head) + 2 * bool(row.news))  # news begins with a glyph
                found = [text(head, first), *(text(indent, each) for each in rest)]
            options.append(Option(lines(found), disabled=isinstance(row, str)))
            height += len(found)
        room = room_on(self) - 5  # the status line, the frame and its keys
        menu.set_options(options)
        menu.styles.height = menu.styles.max_height = min(height, room)
        menu.highlighted = highlighted or int(self._rows is self._news)
        more = counted(height - room, "more line")
        keys = f"or go straight on: {self.onward_hint}"
        self.set_titles(self._heading, dim(f"↓ {more}" if height > room else keys))

    @property
    def _marked(self) -> Alert | None:
        row = self._rows[self._menu.highlighted or 0]
        return row if isinstance(row, Alert) else None

    def _point_at_marked(self) -> None:
        if self._marked and self._marked.place is not None:
            self._point(self._marked.place)

    def on_option_list_option_highlighted(self) -> None:
        self._point_at_marked()
        self.refresh_bindings()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._marked)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "dice":
            line = self._marked and self._marked.news
            return bool(line and (line.battle or isinstance(line.event, Roll)))
        return bool(self._headlines) or action not in ("all", "go")

    def action_go(self, index: int) -> None:
        if index < len(self._headlines):
            self.answer(self._headlines[index])

    def action_all(self) -> None:
        self._rows = self._headlines if self._rows is self._news else self._news
        self._list()

    def action_dice(self) -> None:
        if not (line := self._marked and self._marked.news) or self.app.screen is not self:
            return
        if line.battle:
            # The line's own record may be from before the battle was settled.
            battle = next((b for b in self._view.history if b.number == line.battle.number), None)
            self.app.push_screen(RevealScreen(battle or line.battle, self._view, animate=False))
        elif isinstance(line.event, Roll):
            self.app.push_screen(RollScreen(self._view, line.event))
