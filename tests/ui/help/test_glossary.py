"""One name for each thing: on the screens, in the news, in refusals and in the players' docs."""

import ast
from pathlib import Path

import pytest

import nineTox
from nineTox.ui.help.glossary import glossary
from tests.kit import fleet
from tests.ui.help.words import old_words_in
from tests.ui.war.room import solo

SOURCE = Path(nineTox.__file__).parent


def sentences_in(path):
    """The strings that have a space in them, and are no docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    values = (it.value for it in nodes if isinstance(it, ast.Constant) and it not in docstrings)
    return [value for value in values if isinstance(value, str) and " " in value.strip()]


@pytest.mark.parametrize("package", ["ui", "chronicle", "play", "cli", "rules/sections"])
def test_no_sentence_of_the_game_has_a_replaced_word(package):
    sentences = (each for path in (SOURCE / package).rglob("*.py") for each in sentences_in(path))
    assert [each for each in sentences if old_words_in(each)] == []


@pytest.mark.parametrize(
    "name", ["assets/manual.md", "README.md", "docs/playing.md", "docs/table.md"]
)
def test_the_players_docs_use_the_same_words(name):
    assert old_words_in((SOURCE.parent / name).read_text("utf-8")) == []


async def test_one_key_explains_just_the_words_and_signs_in_front_of_the_player():
    async with solo(units={"Alba orbit": fleet(26), "Brae orbit": fleet(26)}) as room:
        await room.press("?")
        assert glossary()["capital"].means in room.prose and "soak" not in room.prose
        await room.press("escape", "a", "enter", "?")
        await room.resize(80, 60)
        assert glossary()["soak"].means in room.prose and "realm" not in room.prose
