"""Help for the pane in hand, the command palette and the manual."""
