"""The rules of the game: pure, in integers, and event-sourced.

- `model`: the records that a war is made of, and the orders that a side can give.
- `events`: what can happen. Applying one is the only way that a state changes.
- `sections`: one module for each part of the manual's rules.
- `engine`: `decide`, which turns an order into events or refuses it.
- `knowledge`: all that a side can work out from its `View`.
- `invariants`: consistency checks for rulesets, scenarios and states.
- `revision`: the version of the rules that a save records.

An id in brackets, such as (B5), names a rule in `assets/manual.md`.
"""
