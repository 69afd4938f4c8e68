"""The record of a war: its save file, its log in memory, and its narration and exports.

- `records`, `framing`: what a save holds, and its bytes.
- `log_writer`, `file_names`, `errors`: writing a save, naming it, and what can go wrong.
- `loading`, `record_checks`: loading a save of any format, which is untrusted input.
- `summary`, `verification`: a quick look at a save, and a thorough check of one.
- `war_log`: a war in memory, with its state at any point.
- `news`, `narration`, `phrases`: events as lines of text, filtered by what a viewer may know.
- `statistics`, `objective_results`: a war's figures, its key moments, and how its objectives ended.
- `story`, `story_rounds`, `jsonl_export`: a war exported as Markdown or JSON Lines.
- `recap`, `battle_causes`, `picture`: what is posted to a chat, in words or as a map.
"""
