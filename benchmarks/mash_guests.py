"""The key-masher's long run on guests: every seat, a watcher and the referee at once.

Every other war is on a shipped map, and every third has animation on. After each, it is set on a
war that waits at a question, of each kind in turn. It exits with a failure if a guest broke
anything, or reached anything but its own seat.
"""

import argparse
import asyncio
import os
import sys
import traceback
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import get_args

from nineTox.ai import make_player
from nineTox.play.host import Host
from nineTox.rules.model.questions import Question
from nineTox.scenarios import load_scenario
from nineTox.ui.remote import hosted_loop
from nineTox.ui.settings import Settings
from tests.kit import CAMPAIGN
from tests.ui.harness import QUICK
from tests.ui.remote.mashing import mash_guests, war_that_asks

INPUTS_A_WAR = 500
INPUTS_A_QUESTION = 40
QUESTIONS = get_args(Question)
PATIENCE = 300  # seconds for a war, after which the game has hung


def skirmish(chance: Random) -> Host:
    """Two people's war, which captains have played for some rounds."""
    host = Host.start(load_scenario("skirmish", CAMPAIGN), CAMPAIGN, ["human"] * 2, seed=1)
    captains, round_ = [make_player("captain", side) for side in range(2)], chance.randint(2, 6)
    while (view := host.view(host.decider)).round < round_ and not host.ending:
        host.give(captains[view.me].choose(view))
    return host


async def run(wars: int, seed: int) -> int:
    hosted_loop._REST_SECONDS = hosted_loop._REPAINT_SECONDS = 0  # type: ignore[misc]
    screens: set[str] = set()
    faults = 0
    for number in range(seed, seed + wars):
        chance, settings = Random(number), QUICK if number % 3 else Settings()
        with TemporaryDirectory() as os.environ["NINETOX_HOME"]:
            home, host = Path(os.environ["NINETOX_HOME"]), skirmish(chance) if number % 2 else None
            try:
                async with asyncio.timeout(PATIENCE):
                    screens |= await mash_guests(chance, INPUTS_A_WAR, home, host, settings)
                    host = war_that_asks(QUESTIONS[number % len(QUESTIONS)])
                    screens |= await mash_guests(chance, INPUTS_A_QUESTION, home, host, settings)
            except (Exception, asyncio.CancelledError):
                faults += 1
                print(f"war {number}:", traceback.format_exc(-6), sep="\n", flush=True)
    print(f"{wars} wars of up to {INPUTS_A_WAR} inputs, {faults} faults")
    print(f"{len(screens)} screens: {', '.join(sorted(screens))}")
    return faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wars", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    sys.exit(bool(asyncio.run(run(args.wars, args.seed))))
