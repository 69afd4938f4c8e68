import asyncio
import time
from contextlib import closing
from contextvars import Context

from nineTox.ui.remote import scheduler as module
from nineTox.ui.remote.scheduler import Scheduler


async def test_whoever_has_typed_goes_first_and_the_others_are_not_left_out(monkeypatch):
    monkeypatch.setattr(module, "_JOINING", 0)  # the apps have run for a while
    monkeypatch.setattr(module, "_ACTIVE", 60)  # however slow this machine is
    done = []

    async def work(name):
        for _ in range(5):
            time.sleep(0.001)
            done.append(name)
            await asyncio.sleep(0)

    with closing(Scheduler()) as scheduler:
        contexts = {name: Context() for name in ("idle", "typist", "other")}
        shares = {name: context.run(scheduler.new_share) for name, context in contexts.items()}
        tasks = [asyncio.create_task(work(name), context=contexts[name]) for name in contexts]
        scheduler.note_input(shares["typist"])
        await asyncio.gather(*tasks)
    assert done[:5] == ["typist"] * 5 and sorted(done[5:]) == ["idle"] * 5 + ["other"] * 5
