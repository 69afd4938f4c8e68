"""Everything that can happen in a war. These records are also the save format."""

from collections.abc import Iterable

from nineTox.rules.events import campaign, combat, command, covert, perks, referee, units, war
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import Side

Event = (
    campaign.FlashpointsNamed
    | campaign.FlashpointsMoved
    | campaign.Scored
    | campaign.Retreated
    | campaign.Starved
    | campaign.Drafted
    | campaign.Rebuilt
    | campaign.Worked
    | campaign.Wrecked
    | combat.BattleOpened
    | combat.Mustered
    | combat.Sealed
    | combat.Revealed
    | combat.Soaked
    | combat.Swept
    | combat.Settled
    | combat.BattleClosed
    | combat.RaidPlanned
    | combat.LaneReached
    | combat.BrokeThrough
    | combat.RaidRolled
    | combat.RaidClosed
    | command.Transferred
    | command.CommanderFell
    | command.JuniorJoined
    | command.Commanded
    | command.PointsGiven
    | command.Adopted
    | command.Briefed
    | command.BriefingEnded
    | command.WonOver
    | covert.Operated
    | covert.Detected
    | covert.Reported
    | covert.Surveyed
    | covert.MolePlanted
    | covert.MoleSpent
    | covert.SabotageLaid
    | covert.SabotageSprung
    | covert.ConvoyLost
    | covert.Banked
    | perks.Offered
    | perks.Upgraded
    | perks.PerksSet
    | perks.Earned
    | perks.Salvaged
    | perks.Mended
    | perks.Risen
    | perks.StormsMoved
    | referee.Reseated
    | referee.Appointed
    | referee.Ruled
    | referee.RuledInPrivate
    | referee.PlanetSet
    | referee.SurveysLapsed
    | referee.UnitSet
    | referee.CommanderSet
    | referee.PointsSet
    | referee.BoonsSet
    | referee.SightGiven
    | referee.RollAwaited
    | referee.RollRetracted
    | units.Levied
    | units.Invested
    | units.Divested
    | units.GoalSet
    | units.Prioritised
    | units.StandingOrdersSet
    | units.WishesSet
    | units.Graced
    | units.SetOut
    | units.Moved
    | units.Engaged
    | units.Sortied
    | units.WentShort
    | units.Committed
    | units.Damaged
    | units.Upkept
    | war.DiceUsed
    | war.Asked
    | war.Answered
    | war.TurnOpened
    | war.TurnEnded
    | war.Stepped
    | war.Retooled
    | war.Marched
    | war.BlockadeDeclared
    | war.BlockadeEnded
    | war.ShelterLost
    | war.Captured
    | war.SideOut
    | war.Led
    | war.WarEnded
    | war.PlayOnOffered
    | war.PlayOnDeclined
    | war.PlayedOn
)


def fold(state: State, events: Iterable[Event]) -> State:
    """Apply the events in order, and return the resulting state."""
    for event in events:
        state = event.apply(state)
    return state


def witnessed(events: Iterable[Event], *sides: Side | None) -> tuple[Event, ...]:
    """The events that any of the sides may see, or with `None`, that everybody may (I1, I2)."""
    return tuple(event for event in events if any(map(event.seen_by, sides)))
