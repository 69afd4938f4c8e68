"""Finished wars to replay."""
