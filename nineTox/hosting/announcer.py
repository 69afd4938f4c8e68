"""What a hosted war tells its Discord channel: whose move it is, and each round's recap."""

import asyncio
import re
from collections.abc import Hashable
from typing import Final

from nineTox.chronicle.phrases import escaped, listed
from nineTox.chronicle.recap import recap
from nineTox.hosting.webhook import Webhook
from nineTox.play.hosted import REFEREE, HostedWar, Member, duration

# A word with an address or a link's key in it, which a referee could have put in a note.
_LINK: Final = re.compile(r"[^\s“”]*(?:://|[a-z2-7]{24})[^\s“”]*", re.IGNORECASE)
_FAREWELL_SECONDS: Final = 2


class Announcer:
    """Follows a war until it is closed, and posts only what is public.

    A person is called as each of its turns opens, and for anything else only while it is away.
    """

    def __init__(self, war: HostedWar, webhook: Webhook) -> None:
        self._war, self.webhook = war, webhook
        self._title = war.log.header.scenario.name  # the save's name is the host's own
        self._untold = war.log.state.round  # the first round that has had no recap
        self._called: dict[Member, Hashable] = {}  # what each was last called for
        self._turn: Hashable = None  # the last that was announced
        self._pending: asyncio.Handle | None = None
        self._stop_listening = war.listen(self._look_soon)
        self._look_soon()

    async def close(self) -> None:
        """Stop, after a moment for the last posts, such as that of the war's end."""
        self._stop_listening()
        if self._pending:
            self._pending.cancel()
        self._post_recaps()
        await asyncio.to_thread(self.webhook.close, _FAREWELL_SECONDS)

    def _look_soon(self) -> None:
        """Look once the order that changed the war has been dealt with."""
        self._pending = self._pending or asyncio.get_running_loop().call_soon(self._look)

    def _look(self) -> None:
        self._pending = None
        self._post_recaps()
        self._call_whoever_is_wanted()

    def _post_recaps(self) -> None:
        log = self._war.log
        while self._untold < log.state.round + log.state.is_over:
            rounds, self._untold = range(self._untold, self._untold + 1), self._untold + 1
            self.webhook.post(_without_links("\n".join(recap(log, self._title, None, rounds))))

    def _call_whoever_is_wanted(self) -> None:
        war, state, waiting = self._war, self._war.log.state, self._war.waiting
        if waiting is None:
            self.webhook.call(None)
            return
        members: list[Member] = [side for side in waiting.sides if side in war.host.humans]
        members = members if waiting.sides else [REFEREE]
        turn = state.round, state.turn
        is_new_turn = waiting.task == "orders" and turn != self._turn
        occasion = *turn, len(state.history), waiting.task
        due = [
            each
            for each in members
            if self._called.get(each) != occasion and (is_new_turn or not war.connected(each))
        ]
        if not due:
            return
        self._turn = turn if waiting.task == "orders" else self._turn
        self._called |= dict.fromkeys(due, occasion)
        who = listed([f"**{escaped(war.name_of(each))}**" for each in members])
        where = f" at {escaped(state.galaxy.name(state.battle.place))}" if state.battle else ""
        clock = f" The clock gives {duration(war.clock)}." if war.clock else ""
        words = f"round {state.round}. Your move, {who}: {waiting.task}{where}.{clock}"
        self.webhook.call(_without_links(f"{escaped(self._title)}, {words}"))


def _without_links(post: str) -> str:
    return _LINK.sub("…", post)
