"""The screens. They are given Views and hand back Orders."""

import os

# A pane that reacts to another is drawn a frame or two later, which at Textual's usual 60 a second
# is most of a key's delay. A still screen costs nothing at any rate. Textual reads this on import.
os.environ.setdefault("TEXTUAL_FPS", "240")
