"""Running wars: the only layer that holds a live war's true state.

- `host`: a war being played, and saved after every order.
- `seats`, `keyboard`: what each side, the referee and the owner may see and do of a war.
- `hosted`, `hosted_keyboard`, `chat`: a war whose people sit apart, and what each of them holds.
- `players`, `auto_answers`, `undo`: who plays, what is answered for them, and what they may undo.
- `ai_client`, `ai_worker`: running AI sides in a process of their own.
- `replay`, `library`: watching saved wars, and listing, renaming and deleting them.
- `advice`, `advice_client`, `review`, `luck`: the adviser, and the review of a finished war.
- `series`: many wars between AI sides, and their measures.
"""
