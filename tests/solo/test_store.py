import pytest

from nineTox.errors import GameError
from nineTox.solo.store import DamagedFile, Store

NUMBERS = Store("numbers.json", tuple[int, ...], (), format=2)


def add_one(numbers):
    return (*numbers, 1)


def test_reading_makes_no_file_and_a_change_is_kept(home):
    assert NUMBERS.read() == () and not home.exists()
    assert NUMBERS.update(add_one) == NUMBERS.read() == (1,)


def test_a_file_that_an_editor_has_saved_is_read():
    NUMBERS.update(add_one)
    NUMBERS.path.write_bytes(b'\xef\xbb\xbf{\r\n "data": [1, 2],\r\n "format": 2\r\n}\r\n\r\n')
    assert NUMBERS.read() == (1, 2)


@pytest.mark.parametrize(
    "data",
    [b"", b"\xff\0", b"[]", b'{"format":2}', b'{"format":2,"data":["\\u001b"]}', b"[" * 100_000],
    ids=lambda data: repr(data[:20]),
)
def test_a_damaged_file_is_named_and_never_overwritten(data, home):
    home.mkdir()
    for number in (1, 2):
        NUMBERS.path.write_bytes(data)
        for way in (NUMBERS.read, lambda: NUMBERS.update(add_one)):
            with pytest.raises(DamagedFile, match=r"numbers\.json is damaged") as caught:
                way()
            assert caught.value.message.isprintable()
        assert NUMBERS.set_aside() == home / f"numbers-damaged-{number}.json"
    assert NUMBERS.update(add_one) == (1,) and NUMBERS.set_aside() is None
    assert [path.read_bytes() for path in home.glob("*damaged*")] == [data] * 2


def test_a_file_from_a_later_game_is_not_called_damaged_and_stays_where_it_is(home):
    home.mkdir()
    NUMBERS.path.write_text(data := '{"format": 3, "data": {"novel": 1}}')
    for way in (NUMBERS.read, NUMBERS.set_aside, lambda: NUMBERS.update(add_one)):
        with pytest.raises(GameError, match="format 3, and this one knows up to 2") as caught:
            way()
        assert not isinstance(caught.value, DamagedFile)
    assert NUMBERS.path.read_text() == data


def test_a_folder_that_cannot_be_written_is_named(home):
    home.write_text("a file in the folder's place")
    with pytest.raises(GameError, match=r"Cannot write to .*numbers\.json"):
        NUMBERS.update(add_one)


def test_a_value_that_could_not_be_read_back_is_not_written():
    NUMBERS.update(add_one)
    with pytest.raises(GameError, match="cannot hold that"):
        NUMBERS.update(lambda numbers: ("one",))
    assert NUMBERS.read() == (1,)
