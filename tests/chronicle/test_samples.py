"""The shipped wars, which are also the fixtures of the save format."""

import json
import pickle
from pathlib import Path

import pytest

from nineTox.chronicle.loading import load
from nineTox.paths import assets_folder, sample_saves_folder
from nineTox.rules.model.state import opening_state, state_hash

ENDINGS = json.loads(Path(__file__).with_name("sample_endings.json").read_text("utf-8"))


def test_each_shipped_scenario_but_the_later_missions_has_a_sample():
    scenarios = (assets_folder() / "scenarios").glob("*[!0-9].toml")
    samples = {path.name for path in sample_saves_folder().glob("*.9tox")}
    assert {f"{path.stem}-sample.9tox" for path in scenarios} == samples == ENDINGS.keys()


@pytest.mark.parametrize("name", ENDINGS)
def test_a_sample_replays_to_its_recorded_end(name):
    state = load(sample_saves_folder() / name).log.state
    assert ENDINGS[name] == {
        "ending": state.ending.how,
        "winner": state.ending.winner,
        "rounds": state.round,
        "state_hash": state_hash(state),
    }


@pytest.mark.parametrize("name", ENDINGS)
def test_a_wars_hash_is_the_same_in_a_process_that_was_sent_its_scenario(name):
    state = load(sample_saves_folder() / name).log.state_at(0)
    sent = state.scenario, state.ruleset
    copied = pickle.loads(pickle.dumps(sent))
    assert state_hash(opening_state(*copied)) == state_hash(opening_state(*sent))


@pytest.mark.parametrize("name", ENDINGS)
def test_equal_states_have_one_hash_whichever_of_their_defaults_are_copies(name):
    state = load(sample_saves_folder() / name).log.state
    assert state_hash(pickle.loads(pickle.dumps(state))) == state_hash(state)
