"""Whether a record with a right checksum could have come from a war."""

from nineTox.chronicle.errors import BadRecord
from nineTox.chronicle.history import History
from nineTox.chronicle.records import FORMAT, Entry, Header, Takeover, Undo
from nineTox.rules.events import fold
from nineTox.rules.invariants import ruleset_faults, scenario_faults
from nineTox.rules.model.state import State


class Auditor:
    def __init__(self, history: History) -> None:
        self._history = history

    @staticmethod
    def check_header(header: Header) -> None:
        faults = ruleset_faults(header.ruleset) + scenario_faults(header.scenario, header.ruleset)
        if faults or header.format != FORMAT:
            raise BadRecord(faults[0] if faults else "it has no known format")

    def state_after(self, entry: Entry) -> State:
        return fold(self._history.state, entry.events)

    def check_undo(self, undo: Undo) -> None:
        if not 1 <= undo.entries <= len(self._history) - self._history.seated_at:
            raise BadRecord("it takes back orders that it cannot")

    def check_takeover(self, takeover: Takeover) -> None:
        if len(takeover.players) != len(self._history.state.sides):
            raise BadRecord("the players do not match the sides")
