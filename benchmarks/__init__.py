"""Measurements of speed and long series of wars. Run each as `python -m benchmarks.NAME`."""
