"""Scenario and ruleset files: loading, checking and generating them.

- `catalog`: finding, listing and loading files. `parsing`: from their text to the rules' records.
- `toml_document`, `schema_reader`, `file_schema`: from TOML to typed records, with every problem.
- `name_resolution`, `starting_forces`: resolving names, units and commanders.
- `perk_files`: the perks that a file names. `dealing`: what is dealt anew for each war.
- `trigger_files`: reading and writing [[trigger]] tables.
- `problems`: what can be wrong with a file, and the advice for it.
- `graph`, `layout`: the geometry of lanes, and positions for planets that have none.
- `check_report`: what `ninetox scenario check` prints.
- `position`, `toml_writer`: writing a war's position as a scenario file.
- `generator`: random galaxies.
"""

from nineTox.scenarios.catalog import (
    CatalogEntry,
    is_ruleset,
    list_rulesets,
    list_scenarios,
    load_ruleset,
    load_scenario,
    load_war,
    rules_named_by,
)
from nineTox.scenarios.generator import MAX_GENERATED, MIN_PLANETS, generate
from nineTox.scenarios.generator.shapes import SHAPES
from nineTox.scenarios.parsing import parse_ruleset, parse_scenario
from nineTox.scenarios.problems import FaultyFile, Problem

__all__ = [
    "MAX_GENERATED",
    "MIN_PLANETS",
    "SHAPES",
    "CatalogEntry",
    "FaultyFile",
    "Problem",
    "generate",
    "is_ruleset",
    "list_rulesets",
    "list_scenarios",
    "load_ruleset",
    "load_scenario",
    "load_war",
    "parse_ruleset",
    "parse_scenario",
    "rules_named_by",
]
