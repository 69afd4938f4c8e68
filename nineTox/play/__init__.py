"""Running wars: the only layer that holds a live war's true state.

- `host`: a war being played, and saved after every order.
- `seats`, `keyboard`: what each side, the referee and the owner may see and do of a hosted war.
- `players`, `auto_answers`, `undo`: who plays, what is answered for them, and what they may undo.
- `ai_client`, `ai_worker`, `ai_cache`: running AI sides in a process of their own.
- `replay`, `library`: watching saved wars, and listing, renaming and deleting them.
- `series`: many wars between AI sides.
"""
