"""Exact chances, and seeded luck. Only `matchups` loads numpy."""
