"""Scenario and ruleset files: loading, checking and generating them."""

from nineTox.scenarios.catalog import (
    CatalogEntry,
    list_rulesets,
    list_scenarios,
    load_ruleset,
    load_scenario,
)
from nineTox.scenarios.generator import MAX_GENERATED, MIN_PLANETS, generate
from nineTox.scenarios.parsing import parse_ruleset, parse_scenario
from nineTox.scenarios.problems import FaultyFile, Problem

__all__ = [
    "MAX_GENERATED",
    "MIN_PLANETS",
    "CatalogEntry",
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
