"""Help for the focused pane, the command palette and the manual."""
