"""Exact chances. Only `matchups` loads numpy."""
