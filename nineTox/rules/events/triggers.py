"""Events of a scenario's triggers (X4). Their effects follow as events of their own."""

from msgspec.structs import replace

from nineTox.rules.events.base import Hidden, Private, Public
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Count, Place, Text
from nineTox.rules.model.triggers import Status, TriggerId


class Tallied(Hidden, frozen=True):
    """What each of a trigger's conditions waits for has now happened so many times."""

    trigger: TriggerId
    seen: tuple[Count, ...]

    def apply(self, state: State) -> State:
        pairs = zip(state.triggers[self.trigger].conditions, self.seen, strict=True)
        conditions = tuple(replace(each, seen=seen) for each, seen in pairs)
        return state.with_trigger(self.trigger, conditions=conditions)


class TriggerSet(Hidden, frozen=True):
    """A trigger fired, became ready to fire again, or was stopped."""

    trigger: TriggerId
    status: Status

    def apply(self, state: State) -> State:
        return state.with_trigger(self.trigger, status=self.status)


class Told(Public, frozen=True):
    """A trigger's text, or what one of its effects did."""

    text: Text
    place: Place | None = None


class ToldInPrivate(Private, frozen=True):
    """The same as `Told`, to one side."""

    text: Text
    place: Place | None = None
