"""A screen with nothing on it but a PositionPanes, and a position with something of everything."""

from contextlib import asynccontextmanager

from textual.screen import Screen

from nineTox.rules.model.orders import Blockade
from nineTox.ui.panes.position_panes import PositionPanes
from nineTox.ui.widgets.key_bar import KeyBar
from tests.kit import War, commander, guard, marine
from tests.ui.harness import running


class Stage(Screen):
    def __init__(self):
        super().__init__()
        self.panes = PositionPanes()
        self.chosen = []

    def compose(self):
        yield self.panes
        yield KeyBar()

    def on_galaxy_map_chosen(self, event):
        self.chosen.append(event.place)


@asynccontextmanager
async def showing(view, others=(), size=(140, 45), settings=None):
    stage = Stage()
    stage.panes.show(view, others)
    async with running(stage, size=size, settings=settings) as ui:
        yield ui, stage.panes


def rows_of(ui, widget):
    """The words inside a widget's border."""
    region = widget.content_region
    with ui.app._context():
        strips = ui.screen._compositor.render_strips()
    return [strip.crop(region.x, region.right).text for strip in strips[region.y : region.bottom]]


def words_of(ui, widget):
    return " ".join(" ".join(rows_of(ui, widget)).split())


def front(**setup):
    """Red to move. Blue blockades Brae and interdicts the only lane to Cull."""
    war = War(
        "Alba-Brae-Cull Brae-Dun-Eyre-Fell",
        holders="00011n",
        jobs={"Cull": {"arms": 6, "crystal": 4}},
        units={
            "Alba": [guard(5), guard(2), marine(8)],
            "Alba orbit": [marine(13)],
            "Cull": [guard(3, kit=("medicine",))],
            (1, "Brae orbit"): [marine(11)],
            (1, "Brae-Cull"): [marine(7)],
            "Dun": [guard(12, name="Secret Rifles")],
        },
        commanders={0: [commander("Voss", unit=1)]},
        **setup,
    )
    war.end_turns()
    war.give(Blockade(war.place("Brae")))
    war.end_turns()
    return war
