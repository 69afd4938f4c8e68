"""Exact chances for pools, battles and operations, and a seeded random stream.

Only `matchups` and `viewer` load numpy.
"""
