"""Rulesets, scenarios and the manual."""
