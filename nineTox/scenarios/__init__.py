"""Scenario and ruleset files: loading, checking and generating them."""

from nineTox.scenarios.catalog import (
    Entry,
    list_rulesets,
    list_scenarios,
    load_ruleset,
    load_scenario,
)
from nineTox.scenarios.generator import LEAST_PLANETS, MOST_GENERATED, generate
from nineTox.scenarios.parsing import parse_ruleset, parse_scenario
from nineTox.scenarios.problems import FaultyFile, Problem

__all__ = [
    "LEAST_PLANETS",
    "MOST_GENERATED",
    "Entry",
    "FaultyFile",
    "Problem",
    "generate",
    "list_rulesets",
    "list_scenarios",
    "load_ruleset",
    "load_scenario",
    "parse_ruleset",
    "parse_scenario",
]
