"""The record of a war: its save file, its history in memory, and its narration and exports.

- `records`, `framing`, `migration`: what a save holds, its bytes, and its older formats.
- `log_writer`, `file_names`, `errors`: writing a save, naming it, and what can go wrong.
- `loading`, `record_checks`, `reference_checks`: loading a save, which is untrusted input.
- `summary`, `verification`: a quick look at a save, and a thorough check of one.
- `log`: a war in memory, with its state at any point.
- `news`, `narration`, `phrases`: events as lines of text, filtered by what a viewer may know.
- `statistics`, `turning_points`: a war's figures and its key moments.
- `story`, `story_bullets`, `jsonl_export`: a war exported as Markdown or JSON Lines.
"""
