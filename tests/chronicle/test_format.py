"""docs/save-format.md is enough to read a save with."""

import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import msgspec

from nineTox.chronicle.loading import load
from nineTox.rules.events import Event
from nineTox.rules.model.orders import Levy, Order
from nineTox.rules.model.questions import Question
from tests.play.wars import finish_battle, host_of, invade

PAGE = (Path(__file__).parents[2] / "docs" / "save-format.md").read_text("utf-8")


def test_the_reader_on_the_page_needs_only_msgpack():
    with host_of(units={"Alba orbit": []}) as host:
        host.give(Levy(0, 5))
        host.undo()
        host.give(Levy(0, 3))
    with host_of() as battle:
        invade(battle)
        finish_battle(battle)
    (reader,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    alone = f"import sys; sys.modules['nineTox'] = sys.modules['msgspec'] = None\n{reader}"

    def read(path):
        return subprocess.run(
            [sys.executable, "-c", alone, path], capture_output=True, text=True, check=True
        ).stdout.splitlines()

    host.path.write_bytes(host.path.read_bytes() + b"\x94\xce\x00" + bytes(9))
    assert read(host.path) == ["Red levy: stepped levied"]
    entries = load(battle.path).log.entries
    assert [line.split(": ")[1].split() for line in read(battle.path)] == [
        [event.__struct_config__.tag for event in entry.events] for entry in entries
    ]


def test_the_page_has_a_row_for_each_order_event_and_question_with_every_field():
    rows = [line for line in PAGE.splitlines() if line.startswith("| `")]
    for kind in (*get_args(Order), *get_args(Event), *get_args(Question)):
        tag = kind.__struct_config__.tag
        fields = [field.encode_name for field in msgspec.structs.fields(kind)]
        found = [row for row in rows if row.startswith(f"| `{tag}` ")]
        assert any(all(re.search(rf"\b{name}\b", row) for name in fields) for row in found), tag
