"""The key-masher's long run: from mid-war and from every screen, and then its saves are verified.

Every other lap has animation and playback on. First it tries a repeat of each key on each screen,
which must give no order. It exits with a failure if anything broke.
"""

import argparse
import asyncio
import os
import sys
import traceback
from itertools import count
from random import Random
from tempfile import TemporaryDirectory

from nineTox.ui.keys import FIXED_KEYS, live_actions
from nineTox.ui.settings import Settings
from tests.ui.masher import mash, saved_bytes, verify_saves
from tests.ui.tour import CAMPAIGNS, STOPS, at

INPUTS_A_VISIT = 150
PATIENCE = 120  # seconds for a visit, after which the game has hung


async def repeats_that_commit() -> int:
    faults = 0
    for stop in STOPS:
        with TemporaryDirectory() as os.environ["NINETOX_HOME"]:
            async with at(stop) as ui:
                keys = [active.binding.key for active in live_actions(ui.screen)]
        for key in set(keys) - FIXED_KEYS | {"enter"}:
            with TemporaryDirectory() as os.environ["NINETOX_HOME"]:
                async with at(stop) as ui:
                    saved = saved_bytes()
                    await ui.repeat(key)
                    if saved and saved_bytes() != saved:
                        faults += 1
                        print(f"{stop}: a repeat of {key} gave an order", flush=True)
    return faults


async def run(inputs: int, seed: int) -> int:
    sent, saves, faults = 0, 0, await repeats_that_commit()
    screens: set[str] = set()
    for lap in count():
        for stop in CAMPAIGNS | STOPS:
            if sent >= inputs:
                print(f"{sent:,} inputs on {len(screens)} screens")
                print(f"{saves} saves verified, {faults} faults")
                return faults
            done: list[tuple] = []
            settings = Settings(playback="fast") if lap % 2 else None
            with TemporaryDirectory() as os.environ["NINETOX_HOME"]:
                try:
                    async with asyncio.timeout(PATIENCE), at(stop, settings) as ui:
                        sent += await mash(ui, Random(f"{stop} {seed} {lap}"), INPUTS_A_VISIT, done)
                    saves += verify_saves()
                except (Exception, asyncio.CancelledError):
                    faults += 1
                    print(
                        f"{stop}, lap {lap}: {done[-6:]}",
                        traceback.format_exc(-6),
                        sep="\n",
                        flush=True,
                    )
            screens.update(screen for screen, *_ in done)
    raise AssertionError


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    sys.exit(bool(asyncio.run(run(args.inputs, args.seed))))
