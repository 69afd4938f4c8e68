"""Widgets and frames that any screen may use."""
