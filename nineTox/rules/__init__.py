"""The rules of the game: pure, in integers, and event-sourced.

- `model`: the records that a war is made of, and the orders that a side can give.
- `events`: what can happen. Applying one is the only way that a state changes.
- `sections`: one module for each part of the manual's rules.
- `engine`: `decide`, which turns an order into events or refuses it.
- `knowledge`: the `View` that a side has, and all that can be worked out from one.
"""
