"""The panes that show a View around the map, in the war room and the replay."""
