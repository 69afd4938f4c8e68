"""The record of a war: its log on disk, its history in memory, and the telling of it.

- `records`, `frames`: what a save holds, and how its bytes are checked.
- `log`: the one writer. `loaded`, `audit`: loading a stranger's file. `history`: seeking.
- `news_lines`, `narration`, `phrases`, `figures`, `turning_points`: what a side can be told.
- `story`, `event_lines`: a war exported.
"""
