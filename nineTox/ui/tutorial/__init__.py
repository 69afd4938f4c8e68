"""The tutorial's screens: the choice of a mission, and the war room with its goal on top."""
