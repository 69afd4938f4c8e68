"""Hot-seat play: the curtain screen, and handing the keyboard from one person to the next."""

from collections.abc import Sequence
from typing import Final, Literal, TypeVar

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from nineTox.chronicle.records import name_of
from nineTox.play.keyboard import Keyboard
from nineTox.rules.model.terms import Place, Side
from nineTox.rules.model.view import View
from nineTox.ui.base_app import key_for
from nineTox.ui.keys import Action, actions
from nineTox.ui.phrases import side_named
from nineTox.ui.text import dim, lines, text
from nineTox.ui.war.presenter import Presenter
from nineTox.ui.widgets.dialogs import Answerable, Passable
from nineTox.ui.widgets.key_bar import KeyBar

T = TypeVar("T")
OwnerAction = Literal["seats", "referee"]
_NAME_WIDTH: Final = 24


class Interrupted(Exception):
    """Stops the game loop's step, since the owner has something to do first."""

    def __init__(self, action: OwnerAction) -> None:
        super().__init__(action)
        self.action = action


class Curtain(Answerable[OwnerAction]):
    """The screen that hides the war while the keyboard changes hands.

    It is made from the public view. No key that closes another screen closes this one. It
    dismisses with anything that the owner wants to do first.
    """

    DEFAULT_CSS = """
    Curtain { align: center middle; hatch: right $faint 25%; }
    Curtain > #call {
        width: 60; max-width: 100%; height: auto; padding: 1 2; text-align: center;
        background: $surface; border: round $accent; border-title-color: $dim;
        border-title-align: center;
    }
    """
    BINDINGS = actions(
        "Curtain",
        Action("take", "g", "go ahead", "Take the keyboard, with the others looking away"),
        Action("watch", "w", "watch", "Show what everybody may see"),
        Action("interrupt('seats')", "6", "seats", "Change who plays each side"),
        Action("interrupt('referee')", "7", "referee", "Call the referee, or give the war one"),
        Action(
            "leave", "q", "leave", "Go to the main menu; the war is saved", runs="app.main_menu"
        ),
    )
    commits = ("take", "watch")
    HELP = """The curtain keeps each side's secrets from the others. Hand the keyboard to whoever
    it names. Enter does not lift it, so that a key pressed twice cannot."""

    def __init__(
        self, view: View, wanted: Content, why: str, *, private: bool, owned: bool
    ) -> None:
        """If it is `owned`, the war's owner is here, and may interrupt."""
        super().__init__()
        self._view, self._wanted, self._why, self._private = view, wanted, why, private
        self._owned = owned

    def compose(self) -> ComposeResult:
        view, private = self._view, self._private
        who = "Everybody else, look away." if private else "Everybody may look."
        key = key_for(self.app, "curtain.take" if private else "curtain.watch")
        verb = "take the keyboard" if private else "watch"
        prompt = text("Press ", (key, "bold $accent"), f" to {verb}.")
        rows = [self._wanted.stylize("bold"), text(self._why), text(), dim(who), prompt]
        call = Static(lines(rows), id="call")
        call.border_title = text(f"Round {view.round} of {view.last_round}")
        yield call
        yield KeyBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "interrupt":
            return self._owned
        return action != ("watch" if self._private else "take")

    def action_take(self) -> None:
        self.answer(None)

    action_watch = action_take

    def action_interrupt(self, action: OwnerAction) -> None:
        self.answer(action)


class Curtains:
    """Changes whose secrets are on the screen, with a curtain between one person and the next."""

    def __init__(self, keyboard: Keyboard, presenter: Presenter) -> None:
        self._keyboard, self._presenter = keyboard, presenter
        # Whether anybody may have looked away, and so has to be called before more is shown.
        self._looking_away = bool(keyboard.sides) and not keyboard.is_one_team
        self._cursors: dict[Side, Place] = {}
        self._lifted_by: Side | None = None  # who has asked for the keyboard on a public screen

    async def tell(self, screen: Passable[T]) -> T | None:
        """Show a public screen that serves as the next person's curtain: the same key lifts it."""
        keyboard, key = self._keyboard, self._presenter.key("curtain.take")
        if (wanted := keyboard.wanted) is not None:
            who = self._called([wanted]).truncate(_NAME_WIDTH, ellipsis=True).plain
            screen.let_pass([key], f"{who} presses {key} once the others look away")
        answer = await self._presenter.ask(screen)
        self._lifted_by = wanted if screen.passed_with else None
        return answer

    @property
    def is_lifted(self) -> bool:
        """Whether the next person has already taken the keyboard, by the key on a public screen."""
        return self._lifted_by is not None

    async def hand_over(self, why: str) -> None:
        """Give the seat to the person who must decide, behind a curtain unless an ally has it."""
        keyboard = self._keyboard
        lifted_by, self._lifted_by = self._lifted_by, None
        if keyboard.wanted is not None and keyboard.seat.side != keyboard.wanted:
            all_may_see = keyboard.is_one_team and not self._looking_away
            if all_may_see or self.shares_with(keyboard.wanted):
                self._announce(keyboard.wanted, why)
            elif lifted_by != keyboard.wanted:
                await self._show_curtain(self._called([keyboard.wanted]), why, private=True)
            keyboard.sit()
            self._presenter.show(keyboard.seat.view)
            self.restore_cursor()

    def shares_with(self, side: Side) -> bool:
        """Whether whoever is seated is this side or an ally of its."""
        seated = self._keyboard.seat.side
        return seated is not None and not self._keyboard.public.teams.hostile(seated, side)

    def _announce(self, side: Side, why: str) -> None:
        """Say whose decision it is, where people share the screen and no curtain does."""
        if len(self._keyboard.sides) > 1:
            self._presenter.app.clear_notifications()
            self._presenter.app.notify(why, title=self._called([side]).plain, timeout=3)

    async def call_referee(self, why: str) -> None:
        self._clear()
        referee = self._keyboard.public.referee
        name = text(f"{referee.name}, the referee" if referee and referee.name else "The referee")
        curtain = Curtain(self._keyboard.public, name, why, private=True, owned=False)
        await self._presenter.ask(curtain)

    def drop_curtain(self) -> None:
        """Clear the screen, so that whatever is shown next has a curtain before it."""
        self._clear()
        self._looking_away = True

    async def call_to_watch(self, sides: Sequence[Side], why: str) -> None:
        """Call `sides` back to look at the public view, if they may have been looking away."""
        if self._keyboard.seat.side is not None or self._looking_away:
            await self._show_curtain(self._called(sides), why, private=False)
            self._presenter.show(self._keyboard.public)

    def turn_to_all(self) -> None:
        """Take the seated person's secrets off the screen, with no curtain."""
        self._clear()
        self._presenter.show(self._keyboard.public)

    async def show_public(self, public: View) -> None:
        """Show only what is public, since nobody is deciding and anybody may be watching."""
        people = [side for side in self._keyboard.sides if side not in public.out]
        all_may_see = people and all(map(self.shares_with, people))
        if self._looking_away:
            await self.call_to_watch(people, f"{public.side_name(public.turn)} to move.")
        elif self._keyboard.seat.side is not None and not all_may_see:
            self.turn_to_all()

    def note_cursor(self) -> None:
        """Remember where the seated person's cursor is."""
        if self._keyboard.seat.side is not None:
            self._cursors[self._keyboard.seat.side] = self._presenter.panes.cursor

    def restore_cursor(self) -> None:
        """Put the cursor back where it was at the seated person's last order."""
        if self._keyboard.seat.side in self._cursors:
            self._presenter.panes.move_cursor(self._cursors[self._keyboard.seat.side])

    def _called(self, sides: Sequence[Side]) -> Content:
        """Some sides, each with the name of the person who plays it."""
        public, names = self._keyboard.public, list(map(name_of, self._keyboard.seat.players))
        tags = [f" ({name})" * bool(name) for name in names]
        called = [text(side_named(public, side), tags[side]) for side in sides]
        return Content("   ").join(called) or text("Everybody")

    async def _show_curtain(self, wanted: Content, why: str, *, private: bool) -> None:
        self._clear()
        owned = self._keyboard.owner is not None and not self._keyboard.awaits_roll
        curtain = Curtain(self._keyboard.public, wanted, why, private=private, owned=owned)
        if action := await self._presenter.ask(curtain):
            self.drop_curtain()
            raise Interrupted(action)

    def _clear(self) -> None:
        self._keyboard.stand()
        self._looking_away, self._lifted_by = False, None
        self._presenter.wipe()
