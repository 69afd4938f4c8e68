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


async def test_an_idle_app_is_served_while_others_type_without_a_pause(monkeypatch):
    for name, value in (("_JOINING", 0), ("_ACTIVE", 60), ("_GREEDY", 60), ("_PATIENCE", 0.01)):
        monkeypatch.setattr(module, name, value)

    async def type_until(is_done):
        while not is_done():
            await asyncio.sleep(0)

    with closing(Scheduler()) as scheduler:
        idle, typist = Context(), Context()
        idle.run(scheduler.new_share)
        scheduler.note_input(typist.run(scheduler.new_share))
        waiting = asyncio.create_task(asyncio.sleep(0), context=idle)
        async with asyncio.timeout(5):
            await asyncio.create_task(type_until(waiting.done), context=typist)


async def test_no_app_gives_the_loop_a_task_factory_while_it_is_shared():
    loop = asyncio.get_running_loop()

    def factory(loop, coroutine, **options):
        return asyncio.Task(coroutine, loop=loop, **options)

    loop.set_task_factory(factory)
    with closing(Scheduler()):
        loop.set_task_factory(factory)
        assert loop.get_task_factory() is None
    loop.set_task_factory(factory)
    assert loop.get_task_factory() is factory
