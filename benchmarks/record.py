"""The CPU time of the service record with 1,000 wars, each of 25 battles and with its save."""

import asyncio
import os
import shutil
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from nineTox.chronicle.loading import load
from nineTox.odds.player_tells import Exchange
from nineTox.paths import sample_saves_folder, saves_folder
from nineTox.play.host import Host
from nineTox.rules.model.terms import STRATEGIES
from nineTox.scenarios import load_war
from nineTox.solo.rating import RATINGS
from nineTox.solo.record import RECORD, ServiceRecord, WarResult, path_text
from nineTox.solo.record_keeping import enter_war
from tests.ui.harness import running

WARS, BATTLES = 1_000, 25


def fill() -> None:
    """One war in ten is unfinished, so that its save has to be looked at."""
    chance, wars = Random(1), []
    saves_folder().mkdir(parents=True)
    sample = shutil.copy(sample_saves_folder() / "skirmish-sample.9tox", saves_folder())
    for number in range(WARS):
        os.link(sample, path := saves_folder() / f"War {number}.9tox")
        picks = tuple(
            Exchange(*chance.choices(STRATEGIES, k=2), *chance.choices((False, True), k=2))
            for _ in range(BATTLES)
        )
        result = {
            "outcome": chance.choice(("won", "lost")),
            "exchanges": picks,
            "rating": chance.randrange(1_100, 1_400),
            "enemies": (chance.choice(list(RATINGS)),),
            "faction": f"Faction {number % 6}",
        }
        fields = result if number % 10 else {"size": path.stat().st_size}
        wars.append(WarResult(str(number), path_text(path), **fields))
    RECORD.update(lambda _: ServiceRecord(tuple(wars)))


async def opening_times() -> list[float]:
    times = []
    async with running(size=(140, 45), paints_every_frame=True) as ui:
        for _ in range(4):
            started = process_time()
            await ui.press("r")
            assert "900 ordinary wars" in ui.text
            times.append(1000 * (process_time() - started))
            await ui.press("escape")
    return times


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["NINETOX_HOME"]:
        fill()
        first, *later = asyncio.run(opening_times())
        print(f"the record opens in {first:.0f} ms at first, then {max(later):.0f} (target: 250)")
        with Host.start(*load_war("skirmish"), ("human", "captain")) as host:
            log, started = load(host.path).log, process_time()
            enter_war(host.path, log)
            print(f"entering a war in it takes {1000 * (process_time() - started):.0f} ms")
