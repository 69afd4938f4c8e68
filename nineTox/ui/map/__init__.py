"""The galaxy map: its layout, its painting, its overlays and its widget.

A "spot" is somewhere that the cursor can stand: a planet (surface and orbit) or a lane.
"""
