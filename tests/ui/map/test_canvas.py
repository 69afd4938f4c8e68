from nineTox.ui.map.thumbnail import sketch
from nineTox.ui.widgets.canvas import Canvas, flatten, trace
from tests.kit import scenario_of


def words(canvas, left, width):
    return "".join(words for words, _ in flatten([canvas], 0, left, width))


def test_lines_are_drawn_in_braille():
    canvas = Canvas()
    canvas.plot(trace((0, 0), (3, 3)), "")
    assert words(canvas, 0, 3) == "⠑⢄ "


def test_a_wide_character_cut_by_the_window_leaves_a_blank():
    canvas = Canvas()
    canvas.write(0, 0, [("星a星", "")])
    assert [words(canvas, 0, 5), words(canvas, 1, 3)] == ["星a星", " a "]


def test_an_accent_stays_on_its_letter():
    canvas = Canvas()
    canvas.write(0, 0, [("e\u0301x", "")])
    assert words(canvas, 1, 1) == "x"
    assert words(canvas, 0, 1) == "e\u0301"


def test_a_sketch_fills_its_room_with_capitals_planets_and_lanes():
    galaxy = scenario_of("Alba-Brae-Cull-Dun").galaxy
    assert sketch(galaxy, [0, 0, 1, 1], 7, 1).plain == "★⠤●⠤★⠤■"
