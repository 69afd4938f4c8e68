from nineTox.ui.menus.library import LibraryScreen
from tests.play.wars import saved_wars
from tests.ui.harness import OPEN, running


def own_titles():
    return [war.title for war in saved_wars() if not war.sample]


async def test_enter_resumes_a_war_that_is_under_way(saved):
    path = saved(finished=False)
    async with running(LibraryScreen(), size=(140, 45)) as ui:
        row = next(line for line in ui.lines if "▸" in line)
        assert all(words in row for words in ("Test", "Red v Blue", "3/20", "Under way"))
        await ui.until("★Alba")
        await ui.press("enter")
        assert ui.result == path


async def test_enter_watches_a_war_that_is_over(saved):
    saved()
    async with running(LibraryScreen()) as ui:
        assert "Red won by conquest" in ui.text
        await ui.press("enter")
        assert "The war opens." in ui.text
        await ui.press("escape")
        assert "Library" in ui.text
        assert ui.result is OPEN


async def test_a_war_is_renamed_and_then_deleted_only_after_a_yes(saved):
    saved()
    async with running(LibraryScreen()) as ui:
        await ui.press("r", "backspace", "enter")
        assert "must have from 1" in ui.prose
        await ui.press(*"[/x] 星", "enter")
        assert own_titles() == ["[/x] 星"]
        assert "[/x] 星" in ui.text

        await ui.press("d", "enter", "n")
        assert own_titles() == ["[/x] 星"]
        await ui.press("d", "y")
        assert own_titles() == []
        assert "[/x]" not in ui.text


async def test_a_name_that_is_taken_is_refused(saved):
    saved(), saved()
    titles = own_titles()
    async with running(LibraryScreen()) as ui:
        await ui.press("r", *titles[1], "enter")
        assert "There is already a war called" in ui.prose
        assert own_titles() == titles


async def test_damaged_files_are_marked_and_do_not_break_the_list(saved):
    path = saved()
    whole = path.read_bytes()
    path.with_name("torn.9tox").write_bytes(whole[:-300] + b"?" * 10 + whole[-290:])
    path.with_name("junk.9tox").write_text("junk")
    async with running(LibraryScreen(), size=(140, 45)) as ui:
        assert "Damaged at record" in next(line for line in ui.lines if "!  torn" in line)
        assert "Not a save" in next(line for line in ui.lines if "!  junk" in line)
        assert "Red won by conquest" in ui.text
