import os
import select
import signal
import subprocess
import sys

import pytest
from msgspec.structs import replace

from nineTox.errors import GameError
from nineTox.play.ai_client import AiClient, ai_client
from nineTox.play.ai_worker import AiCache
from nineTox.play.host import Host
from tests.kit import CLASSIC
from tests.play.wars import busy_scenario, host_of, play_on


def ai_table():
    return Host.start(busy_scenario(rounds=2), CLASSIC, ["captain", "random", "random"], 1)


def test_a_war_thought_out_elsewhere_is_the_same_even_if_the_process_is_lost():
    host, ai_client = ai_table(), AiClient()
    while not host.ending:
        host.give(ai_client.ask(host.ai_request()).result(60))
        if host.now == 30:
            ai_client.close()
    ai_client.close()
    assert host.state_hash == play_on(ai_table()).state_hash


def test_a_failing_ai_is_an_error_and_the_war_goes_on():
    host, ai_client = ai_table(), AiClient()
    with pytest.raises(GameError, match="The general failed"):
        ai_client.ask(replace(host.ai_request(), spec="general")).result(60)
    host.give(host.fallback())
    host.give(ai_client.ask(host.ai_request()).result(60))
    ai_client.close()
    assert host.now == 2


@pytest.mark.skipif(sys.platform == "win32", reason="it passes a pipe down by its number")
def test_the_process_dies_with_a_game_that_is_killed():
    """The thinker inherits a pipe, which closes only when it has gone."""
    game = """
import os, signal, subprocess, sys
from functools import partial
from tests.play.test_ai_client import ai_table
subprocess.Popen = partial(subprocess.Popen, pass_fds=[int(sys.argv[1])])
ai_table().think().result()
os.kill(os.getpid(), signal.SIGKILL)
"""
    watched, held = os.pipe()
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    ran = subprocess.run([sys.executable, "-c", game, str(held)], pass_fds=[held], env=environment)
    os.close(held)
    assert ran.returncode == -signal.SIGKILL
    assert select.select([watched], [], [], 60)[0] and os.read(watched, 1) == b""
    os.close(watched)


def test_a_new_process_takes_up_the_turn_of_one_that_is_killed(monkeypatch):
    host = host_of(players=("captain", "human"))
    real, started = subprocess.Popen, []

    def doomed_once(command, **options):
        started.append(command)
        return real(command if started[1:] else [sys.executable, "-c", "input()"], **options)

    ai_client().close()
    monkeypatch.setattr(subprocess, "Popen", doomed_once)
    assert host.think().result(20) == AiCache().answer(host.ai_request())
    assert len(started) == 2
