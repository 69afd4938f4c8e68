"""What is done between the sides' decisions: changing seats, calling the referee, rolling dice."""

from nineTox.errors import GameError
from nineTox.play.keyboard import Keyboard, Owner
from nineTox.rules.model.referee import Referee
from nineTox.ui.opening import change_seats, may_forfeit, table_agrees
from nineTox.ui.referee.forms import hits_form, referee_form, seats_form
from nineTox.ui.referee.screen import RefereeScreen
from nineTox.ui.war.curtain import Curtains, OwnerAction
from nineTox.ui.war.presenter import Presenter
from nineTox.ui.widgets.dialogs import Choice, Choose, ErrorDialog


class OwnerActions:
    def __init__(self, keyboard: Keyboard, presenter: Presenter, curtains: Curtains) -> None:
        self._keyboard, self._presenter, self._curtains = keyboard, presenter, curtains

    async def take(self, owner: Owner, action: OwnerAction) -> bool:
        """Change the seats or call the referee, and say whether anything changed."""
        return await (self._seats() if action == "seats" else self._referee(owner))

    async def _seats(self) -> bool:
        keyboard, app = self._keyboard, self._presenter.app
        players = await self._presenter.ask(seats_form(keyboard.public, keyboard.seat.players))
        if changed := bool(players and await change_seats(app, keyboard, players)):
            self._curtains.drop_curtain()
        return changed

    async def _referee(self, owner: Owner) -> bool:
        """Seat the referee, appointing one first if need be."""
        appointed = self._keyboard.public.referee is None
        if appointed and not await self._appoint(owner):
            return False
        cursor = self._presenter.panes.cursor
        await self._curtains.call_referee("You see every side's secrets.")
        acted = await self._presenter.ask(RefereeScreen(owner.referee(), cursor))
        self._curtains.drop_curtain()
        return appointed or bool(acted)

    async def _appoint(self, owner: Owner) -> bool:
        if not await may_forfeit(self._presenter.app, self._keyboard):
            return False
        referee: Referee | None = await self._presenter.ask(referee_form(None, lambda it: it))
        warning = (
            "The referee will see every side's secrets, and the war will be marked as refereed."
        )
        if referee is None or not await table_agrees(self._presenter.app, [warning]):
            return False
        try:
            owner.appoint(referee)
        except GameError as error:
            await self._presenter.ask(ErrorDialog(error))
            return False
        return True

    async def roll(self) -> None:
        """Ask for the hits of the pool that is wanted. The referee rolls another's secret one."""
        keyboard, presenter, owner = self._keyboard, self._presenter, self._keyboard.owner
        presenter.enter("waiting")
        roll, take = keyboard.open_roll, keyboard.type_hits
        if roll and roll.kind != "secret" and not keyboard.is_one_team:
            self._curtains.turn_to_all()
        elif not roll and owner:
            await self._curtains.call_referee("There are dice to roll.")
            roll, take = owner.referee().roll, owner.referee().type_hits
        while roll and not await presenter.ask(hits_form(keyboard.public, roll, take)):
            choices = [
                Choice("back", "Go back to the roll"),
                Choice("leave", "Leave the war", "it will go on with this roll"),
                Choice("referee", "Call the referee", "who can take a roll back", bool(owner)),
            ]
            match await presenter.ask(Choose("The war waits for this roll", choices)):
                case "referee" if owner:
                    await self._referee(owner)
                    return
                case "leave":
                    presenter.app.to_menu()
                    return
