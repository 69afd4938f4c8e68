"""Scenario and ruleset files: loading, checking and generating them."""

from nineTox.scenarios.parsing import parse_ruleset, parse_scenario
from nineTox.scenarios.problems import FaultyFile, Problem
from nineTox.scenarios.shelves import (
    Entry,
    list_rulesets,
    list_scenarios,
    load_ruleset,
    load_scenario,
)

__all__ = [
    "Entry",
    "FaultyFile",
    "Problem",
    "list_rulesets",
    "list_scenarios",
    "load_ruleset",
    "load_scenario",
    "parse_ruleset",
    "parse_scenario",
]
