"""The host's screen: each link, who is there, who can reach the war, and what to do about them."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final, Literal

from textual import work
from textual.app import ComposeResult
from textual.widgets import Static

from nineTox.chronicle.records import player_words
from nineTox.errors import GameError
from nineTox.hosting.reach import (
    EVERYWHERE,
    LOOPBACK,
    Place,
    checked_host,
    checked_url,
    is_private,
    own_addresses,
)
from nineTox.hosting.webhook import checked_address
from nineTox.play.hosted import HOST, REFEREE, WATCHER, Member, duration
from nineTox.play.hosted_keyboard import HostedKeyboard
from nineTox.rules.model.terms import Refusal
from nineTox.ui.base_app import app_of, key_for
from nineTox.ui.keys import GROUPS, Action, actions
from nineTox.ui.remote.absence import every_seat
from nineTox.ui.remote.attendance import Attendance
from nineTox.ui.remote.hosting import Hosting
from nineTox.ui.text import TextLike, dim, lines, side_label, text
from nineTox.ui.widgets.dialogs import Confirm
from nineTox.ui.widgets.form import Entries, Form, Number, Pick, Words
from nineTox.ui.widgets.page import Page, Panel
from nineTox.ui.widgets.table import ListTable

_SEES: Final[dict[Member, str]] = {
    REFEREE: "sees every secret, and can change the war",
    WATCHER: "see only what is public",
    HOST: "opens this screen",
}


class LinksScreen(Page[Literal["stop"]]):
    """Dismisses with "stop" if the hosting is to end."""

    DEFAULT_CSS = """
    LinksScreen #link { height: auto; min-height: 5; }
    LinksScreen #people { height: 1fr; }
    LinksScreen #more-keys { dock: bottom; padding: 0 1; }
    LinksScreen.-tall #people { height: auto; }
    LinksScreen.-tall #link { margin: 1 0; }
    """
    BINDINGS = actions(
        "Hosting",
        Action("to_war", "enter", "play", "Go to the war, which stays hosted"),
        Action("copy('url')", "c", "copy", "Copy the marked link, for a browser"),
        Action("copy('ssh')", "s", "copy ssh", "Copy the marked link, as an ssh command"),
        Action("place", "w", "where", "Choose where the war listens, and so who can reach it"),
        Action("here", "h", "here or away", "Play the marked side here, or by its link", False),
        Action("replace", "r", "replace", "Make a new link, and shut the old one", False),
        Action("absent", "a", "absent", "Pass, have an AI stand in, or set a clock", False),
        Action("discord", "d", "Discord", "Post the moves and recaps to a channel", False),
        Action("stop", "x", "stop hosting", "Send the guests away, until the next time", False),
    )
    commits = ("here",)
    AUTO_FOCUS = "#people"
    HELP = """Send each friend their own link, in private: whoever has it has the seat. It opens in
        a browser, or over ssh, with nothing to install. If copying does not work in your terminal,
        hold Shift and select the link with the mouse.

        At first only this machine can reach the war. Choose where it listens to let others in.
        The links stay the same whenever this war is hosted. You have its save, and so could read
        every side's secrets."""

    def __init__(self, hosting: Hosting) -> None:
        super().__init__(f"Hosting {hosting.war.host.title}")
        self._hosting, self._war = hosting, hosting.war
        self._keyboard = HostedKeyboard(self._war, HOST)
        self._is_remote = HOST in hosting.members
        self._people = ListTable[Member]("Links", id="people")
        self._link = Static(id="link")  # with no border, for the mouse to select
        self._more_keys = Static(id="more-keys")  # than the key bar has room for
        self._reach = Panel("Who can reach it")

    def body(self) -> ComposeResult:
        yield self._people
        yield self._link
        yield self._reach
        yield self._more_keys

    def on_compose(self) -> None:
        self._attendance = Attendance(app_of(self), self._keyboard)

    def on_mount(self) -> None:
        self._stop_listening = self._war.listen(self._redraw_soon)
        self.redraw()
        self._people.mark(self._hosting.members[0])
        self._show_link()

    def _redraw_soon(self) -> None:
        self.call_later(self.redraw)

    def on_unmount(self) -> None:
        self._stop_listening()
        self._attendance.end()

    # What is shown

    @property
    def _marked(self) -> Member:
        return WATCHER if self._people.current is None else self._people.current

    def redraw(self) -> None:
        war = self._war
        others = [each for each in self._hosting.members if isinstance(each, str)]
        sides = [side for side in war.log.state.sides if war.person_of(side)]
        self._people.fill([*sides, *others], self._cells)
        self._reach.show([*self._hosting.links.reach.sentences, *self._discord_words()])
        clock = f", {duration(war.clock)} on the clock" if war.clock else ""
        self.aside.update(dim(f"round {war.log.state.round}{clock}"))
        self._show_link()

    def _discord_words(self) -> list[str]:
        announcer = self._hosting.announcer
        return [announcer.webhook.trouble or "It is announced on Discord."] if announcer else []

    def _cells(self, member: Member) -> list[TextLike]:
        war, there = self._war, self._war.connected(member)
        presence = text(("connected", "bold")) if there else dim("not connected")
        if isinstance(member, str):
            name = "Watchers" if member == WATCHER else war.name_of(member)
            presence = text(f"{there} connected") if member == WATCHER and there else presence
            return [f"  {name}", "" if member == HOST else presence, dim(_SEES[member])]
        state: TextLike = ""
        if member not in war.host.humans:
            state = f"{player_words(war.host.players[member])} stands in"
        elif (waiting := war.waiting) and member in waiting.sides:
            state = text((f"waited for: {waiting.task}", "$accent"))
        presence = text("at this keyboard") if member in war.here else presence
        return [side_label(member, war.name_of(member)), presence, state]

    def on_resize(self) -> None:
        self._show_link()

    def on_list_table_moved(self) -> None:
        self.remark()
        self._show_link()

    def _show_link(self) -> None:
        if self._marked in self._war.here:
            self._link.update(dim("You play this side here, so its link is shut."))
        else:
            link = self._hosting.link(self._marked)
            ssh = link.ssh
            if len(ssh) > self.app.size.width:  # so that it is still one command if it is selected
                ssh = " \\\n".join(ssh.rsplit(" ", 1))
            self._link.update(lines([dim("In a browser"), link.url, dim("Over ssh"), ssh]))
        self.refresh_bindings()
        self._more_keys.update(
            text("  ").join(
                text((key_for(self, action_id), "bold $accent"), " ", dim(action.label))
                for action_id, action in GROUPS["Hosting"].items()
                if not action.show and self.check_action(action.name, ())
            )
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        marked = self._marked
        match action:
            case "copy" | "replace":
                return marked not in self._war.here
            case "here":
                return isinstance(marked, int) and not self._is_remote
            case "to_war":
                return not self._is_remote
            case "absent":
                return self._war.waiting is not None
        return True

    @contextmanager
    def _changing(self, done: str = "") -> Iterator[None]:
        try:
            yield
            self.remark(done)
        except (GameError, Refusal) as error:
            self.refuse(str(error))
        self.redraw()

    async def _agrees(self, title: str, message: str) -> bool:
        return bool(await self.app.push_screen_wait(Confirm(title, message, danger=True)))

    def action_to_war(self) -> None:
        self.answer(None)

    # Links

    @work(exclusive=True, group="copy")
    async def action_copy(self, kind: str) -> None:
        import pyperclip

        words = getattr(self._hosting.link(self._marked), kind)
        self.app.copy_to_clipboard(words)  # by the terminal, and not all of them will
        self.remark("Copied. Whoever has this link can use it, so send it in private.")
        if not self._is_remote:
            with suppress(pyperclip.PyperclipException, OSError):
                await asyncio.to_thread(pyperclip.copy, words)

    @work(exclusive=True)
    async def action_replace(self) -> None:
        member = self._marked
        message = "The old link stops working at once, and whoever came by it is sent away."
        if member == HOST:
            message += " That is you: `ninetox host SAVE --links` shows the new one."
        if await self._agrees("Replace this link?", message):
            with self._changing("The link is replaced. Send the new one."):
                self._hosting.replace(member)

    @work(exclusive=True)
    async def action_here(self) -> None:
        side, here = self._marked, set(self._war.here)
        if isinstance(side, str):
            return
        message = "You will see its secrets, its link will be shut, and everybody will be told."
        if side in here or await self._agrees(f"Play {self._war.name_of(side)} here?", message):
            with self._changing():
                self._hosting.play_here(here ^ {side})

    @work(exclusive=True)
    async def action_place(self) -> None:
        if place := await self.app.push_screen_wait(place_form(self._hosting.links.place)):
            with self._changing("If the links have changed, send them again."):
                await self._hosting.move(place)

    @work(exclusive=True)
    async def action_discord(self) -> None:
        entry = Words(self._hosting.links.arrangements.webhook, 300, "empty, for none")
        entry.password = True  # whoever reads it can post there
        message = "Copy its address from the channel's settings, under Integrations."
        form = Form("Discord", [("Webhook", entry)], lambda it: it and checked_address(it), message)
        if (webhook := await self.app.push_screen_wait(form)) is not None:
            with self._changing():
                await self._hosting.post_to(webhook)

    @work(exclusive=True)
    async def action_stop(self) -> None:
        message = "The guests are sent away. Their links work again when you next host this war."
        if await self._agrees("Stop hosting?", message):
            self.answer("stop")

    @work(exclusive=True)
    async def action_absent(self) -> None:
        await every_seat(app_of(self), self._keyboard, self._war)


def place_form(now: Place) -> Form[Place]:
    addresses = {LOOPBACK: "this machine alone"}
    for each in own_addresses():
        addresses[each] = (
            f"{each}, on {'a private network' if is_private(each) else 'the internet'}"
        )
    addresses |= {EVERYWHERE: "every network that it is on"}
    addresses.setdefault(now.listen, now.listen)
    entries: Entries = [
        ("Listen on", Pick(addresses.items(), now.listen)),
        ("Port for browsers", Number(now.port, 0, 65_535)),
        ("Port for ssh", Number(now.ssh_port, 0, 65_535)),
        ("A tunnel's address", Words(now.url, 200, "https://…, if you have one")),
        ("Name for ssh", Words(now.ssh_host, 200, "if guests know this machine by another")),
    ]

    def chosen(listen: str, port: int, ssh_port: int, url: str, ssh_host: str) -> Place:
        return Place(listen, port, ssh_port, checked_url(url), checked_host(ssh_host))

    message = (
        "Friends on your own network or VPN need only its address. From the internet they come by "
        "ssh, or by browser through a tunnel with https that leads to the port for browsers."
    )
    return Form("Where the war listens", entries, chosen, dim(message))
