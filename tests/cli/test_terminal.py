"""The real command, as a shell starts and stops it."""

import os
import select
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

pty = pytest.importorskip("pty")
GAME = [sys.executable, "-P", "-m", "nineTox"]
MOUSE_OFF = b"\x1b[?1000l"


def read_until(terminal, words):
    drawn = b""
    while words not in drawn:
        assert select.select([terminal], [], [], 20)[0], drawn
        drawn += os.read(terminal, 1 << 16)


@contextmanager
def at_the_menu(command=GAME, **streams):
    terminal, screen = pty.openpty()
    size = {"COLUMNS": "80", "LINES": "24", "TERM": "xterm-256color"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), screen) | streams
    env = os.environ | size
    with subprocess.Popen(command, env=env, start_new_session=True, **streams) as game:
        os.close(screen)
        try:
            read_until(terminal, b"New war")
            yield game, terminal
        finally:
            game.kill()


def test_sigterm_puts_the_terminal_back_and_errors_may_go_to_a_log():
    with at_the_menu(stderr=subprocess.DEVNULL) as (game, terminal):
        game.terminate()
        read_until(terminal, MOUSE_OFF)
        assert game.wait(20) == 128 + signal.SIGTERM
        os.close(terminal)


def test_the_game_ends_when_its_terminal_has_gone_without_a_signal():
    with at_the_menu() as (game, terminal):
        os.close(terminal)
        assert game.wait(20)


def test_the_game_ends_however_much_it_draws_after_its_terminal_has_gone():
    """As a hosted war does, while its guests play on."""
    script = """if True:
        from nineTox.ui import launch
        draw = lambda app: any(map(app._driver.write, " " * 50))
        raise SystemExit(launch._run(lambda app: app.set_interval(0.05, lambda: draw(app))))
    """
    with at_the_menu([sys.executable, "-P", "-c", script]) as (game, terminal):
        os.close(terminal)
        assert game.wait(20) == 128 + signal.SIGHUP


def test_ctrl_z_with_no_shell_to_go_back_to_does_not_stop_the_game_for_good():
    with at_the_menu() as (_, terminal):
        os.write(terminal, b"\x1a")
        read_until(terminal, b"\x1b[?1049h")  # it has taken the screen again
        os.write(terminal, b"o")
        read_until(terminal, b"AI playback")
        os.close(terminal)


@pytest.mark.skipif(not shutil.which("bash"), reason="it needs a shell with job control")
def test_ctrl_z_stops_the_whole_job_and_fg_goes_on():
    """The game runs under another program, as it does under `make play`."""
    terminal, screen = pty.openpty()
    job = shlex.join(["sh", "-c", '"$@"; exit', "sh", *GAME])
    script = f"exec <>{os.ttyname(screen)} >&0 2>&0; set -m; {job}; echo back in the shell; fg"
    with subprocess.Popen(["bash", "-c", script], start_new_session=True) as shell:
        try:
            read_until(terminal, b"New war")
            os.write(terminal, b"\x1a")
            read_until(terminal, b"back in the shell")
            read_until(terminal, b"New war")
            os.write(terminal, b"q")
            read_until(terminal, MOUSE_OFF)
            assert shell.wait(20) == 0
        finally:
            os.close(screen)
            os.close(terminal)


def test_closed_input_is_an_error_and_no_traceback():
    done = subprocess.run(["sh", "-c", '"$@" <&-', "sh", *GAME], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "terminal" in done.stderr


def test_simulate_runs_no_file_of_the_current_folder(tmp_path):
    (tmp_path / "signal.py").write_text("raise SystemExit(3)")
    command = [*GAME, "simulate", "tutorial", "--games", "2", "--processes", "2"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=60).returncode == 0
