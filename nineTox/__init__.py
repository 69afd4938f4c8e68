"""nineTox: a war for a galaxy, in a terminal."""
