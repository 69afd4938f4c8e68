"""The table: the only layer that holds a live war's true state.

- `table`: a war being played. `answers`, `undo`, `seats`: the table's own rules.
- `thinking`: AI sides, in a process of their own.
- `replay`, `library`: watching saved wars, and keeping them.
- `series`: many wars between AI sides.
"""
