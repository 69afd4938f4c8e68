"""Puzzles and the turning point's challenge, at the keyboard."""

import re

from msgspec.structs import replace

from nineTox.paths import saves_folder
from nineTox.play.replay import Replay
from nineTox.solo.challenge import start_from, turning_point
from nineTox.solo.puzzles import (
    find_puzzle,
    load_puzzle,
    opening_view,
    puzzle_files,
    unfinished_save,
)
from nineTox.solo.record import RECORD
from nineTox.ui.replay.end_screen import EndScreen
from nineTox.ui.solo.puzzles import enemy_words, open_puzzle
from tests.play.test_review import finished
from tests.play.wars import saved
from tests.ui.harness import running


def puzzle(name):
    return running(lambda app: open_puzzle(app, find_puzzle(name)))


def saves():
    return list(saves_folder().glob("*.9tox"))


async def sees(ui, words):
    await ui.until(lambda: words in ui.text + ui.prose)


async def win_the_first(ui):
    await ui.press("a", "enter")
    assert "win 100%" in ui.text and "win 0%" in ui.text
    await ui.press("1")
    await sees(ui, "Average dice: 4 hits in 9")
    await ui.press("enter")
    await sees(ui, "Solved")


async def test_a_solved_puzzle_tells_its_idea_is_ticked_and_leads_to_the_next():
    async with running() as ui:
        await ui.press("p", "enter")
        await sees(ui, "Nothing is left to chance")
        await ui.press("enter")
        assert "Always cautious" in ui.text and "last turn" in ui.text
        await win_the_first(ui)
        assert "The right pick is worth" in ui.prose
        assert (RECORD.read().puzzles, RECORD.read().watched) == (("lesser-fleet",), ())
        await ui.press("enter")
        await sees(ui, "Hold Haven, in 1 turn")
        assert "Nothing is left to chance" not in ui.prose
        await ui.press("enter", "m", "2", "enter", "q")
        assert "✓" in ui.lines[3] and "under way" in ui.lines[4] and "1 of" in ui.lines[0]
        await ui.press("enter")
        await sees(ui, "This is where you left it")


async def test_a_newcomer_gets_the_terms_with_any_puzzle_and_a_glance_leaves_no_save():
    async with puzzle("off-the-air") as ui:
        await sees(ui, "Nothing is left to chance")
        assert "where you left it" not in ui.prose
        await ui.press("enter")
        assert "They will not move" in ui.text and "hammer: Always aggressive" in ui.text
        await ui.press("q")
        assert re.search(r"▸ +\d+  Off the air", ui.text) and not saves()


def test_what_is_said_of_the_enemy_fits_its_two_lines_in_every_puzzle():
    for it in map(load_puzzle, puzzle_files()):
        words = enemy_words(opening_view(it))
        assert len(words.wrap(78)) <= 2, words


async def test_a_failed_try_leaves_no_save_and_the_record_knows_of_a_watched_solution():
    async with puzzle("lesser-fleet") as ui:
        await ui.press("enter", "e")
        await sees(ui, "Not solved")
        assert "Time ran out" in ui.prose
        assert not saves() and not RECORD.read().puzzles
        await ui.press("down", "down", "enter")
        assert "2. pick aggressive" in ui.text
        await ui.press("enter", "9")
        assert "Alliance won" in ui.text
        await ui.press("escape", "enter")
        await sees(ui, "last turn")
        await win_the_first(ui)
        await ui.press("escape", "escape", "r")
        assert "1 solved" in ui.text and "1 with the solution" in ui.text


async def test_an_unfinished_puzzle_is_kept_and_has_a_hint_and_an_instant_retry():
    async with puzzle("bait") as ui:
        await ui.press("enter", "5")
        assert "You are in the way" in ui.prose
        await ui.press("enter", "m", "a", "enter", "e")
        await sees(ui, "last turn")
        assert "Alliance to move" in ui.text  # or the enemy's news could take a later key
    async with puzzle("bait") as ui:
        await sees(ui, "last turn")
        while type(ui.screen).__name__ != "PuzzleScreen":
            await ui.press("escape")
        await ui.press("0")
        await sees(ui, "2 turns left")
        assert type(ui.screen).__name__ == "PuzzleScreen"
        assert [unfinished_save(RECORD.read(), "bait")] == saves()


async def test_set_up_starts_a_war_with_average_dice():
    async with running() as ui:
        await ui.press("n", "end", "up", "up", "up", "right")
        assert "average" in ui.text
        await ui.press("s")
        await ui.until(lambda: any(hasattr(it, "keyboard") for it in ui.app.screen_stack))
        assert ui.app.screen_stack[1].keyboard.public.ruleset.battle.average_dice


def lost_war(*, won=False):
    log = finished().observed.until(len(finished().observed))
    sides = range(2)
    players = tuple("human" if (it == log.state.ending.winner) == won else "cadet" for it in sides)
    log.header = replace(log.header, players=players)
    return Replay(saved(log))


async def test_one_key_replays_a_lost_wars_turning_point_until_the_next_turn_opens():
    replay = lost_war()
    it = turning_point(replay)
    assert it.before >= it.wanted > it.after and turning_point(lost_war(won=True)) is None
    async with running(EndScreen(replay)) as ui:
        await ui.press("a", "c")
        await sees(ui, f"Open round {it.round + 1} with a chance of {it.wanted}% or better")
        assert f"it is now {it.before}%, but the enemy has yet to reply" in ui.text
        for _ in range(20):
            await ui.until(lambda: "Esc skip" not in ui.text or "The goal was" in ui.text)
            if f"The goal was {it.wanted}%" in ui.prose:
                break
            in_the_room = type(ui.screen).__name__ == "ChallengeScreen"
            await ui.press("e" if in_the_room else "enter")
        assert "Try again" in ui.text and "this try is not kept" in ui.text
        tried = ui.app.screen_stack[1].keyboard.owner.path
        onward = start_from(Replay(tried), None, None)  # what "Play on" starts
        assert (onward.part_of, onward.public.round) == (None, it.round + 1)
        onward.close()
        await ui.click_on("Try again")
        await ui.until(lambda: not tried.exists() and len(ui.app.screen_stack) > 1)
        room = ui.app.screen_stack[1]
        assert (room.keyboard.part_of, room.keyboard.public.round) == (it.part_of, it.round)
        assert all("taken over" in war.marks for war in RECORD.read().wars)
