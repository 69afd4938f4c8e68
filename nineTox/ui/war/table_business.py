"""What the table does between the sides' decisions: change seats, call the referee, roll dice."""

from nineTox.errors import GameError
from nineTox.play.seat import Seat
from nineTox.rules.model.referee import Referee
from nineTox.ui.opening import change_seats, table_agrees
from nineTox.ui.table.forms import hits_form, referee_form, seats_form
from nineTox.ui.table.referee import RefereeScreen
from nineTox.ui.war.curtain import Keyboard
from nineTox.ui.war.presenter import Presenter
from nineTox.ui.widgets.dialogs import Choice, Choose, ErrorDialog


class TableBusiness:
    def __init__(self, seat: Seat, presenter: Presenter, keyboard: Keyboard) -> None:
        self._seat, self._presenter, self._keyboard = seat, presenter, keyboard

    async def seats(self) -> bool:
        """Let the table change who plays each side, and say whether it did."""
        seat = self._seat
        players = await self._presenter.ask(seats_form(seat.public, seat.players))
        if changed := bool(players and await change_seats(self._presenter.app, seat, players)):
            self._keyboard.drop_curtain()
        return changed

    async def referee(self) -> bool:
        """Seat the referee, appointing one first if need be, and say whether anything changed."""
        appointed = self._seat.public.referee is None
        if appointed and not await self._appoint():
            return False
        cursor = self._presenter.panes.cursor
        await self._keyboard.call_referee("You see every side's secrets.")
        acted = await self._presenter.ask(RefereeScreen(self._seat.referee(), cursor))
        self._keyboard.drop_curtain()
        return appointed or bool(acted)

    async def _appoint(self) -> bool:
        referee: Referee | None = await self._presenter.ask(referee_form(None, lambda it: it))
        warning = (
            "The referee will see every side's secrets, and the war will be marked as refereed."
        )
        if referee is None or not await table_agrees(self._presenter.app, [warning]):
            return False
        try:
            self._seat.appoint(referee)
        except GameError as error:
            await self._presenter.ask(ErrorDialog(error))
            return False
        return True

    async def roll(self) -> None:
        """Ask for the hits of the pool that is wanted. The referee rolls another's secret one."""
        seat, presenter = self._seat, self._presenter
        presenter.enter("waiting")
        if roll := seat.wanted_roll:
            if roll.kind != "secret" and not seat.is_shared:
                self._keyboard.turn_to_all()
            take = seat.type_hits
        else:
            await self._keyboard.call_referee("There are dice to roll.")
            referee = seat.referee()
            roll, take = referee.wanted_roll, referee.type_hits
        while roll and not await presenter.ask(hits_form(seat.public, roll, take)):
            choices = [
                Choice(False, "Go back to the roll"),
                Choice(True, "Leave the war", "it will go on with this roll"),
            ]
            if await presenter.ask(Choose("The war waits for this roll", choices, current=False)):
                presenter.app.to_menu()
                return
