"""The terminal interface, built on Textual. Screens are given Views and hand back Orders."""

import os

# A pane that reacts to another is drawn a frame or two later. At Textual's usual 60 frames a
# second, that is most of a key's latency. An idle screen costs nothing at any frame rate.
# Textual reads this on import.
os.environ.setdefault("TEXTUAL_FPS", "240")
