"""The panes that show a View around the map."""
