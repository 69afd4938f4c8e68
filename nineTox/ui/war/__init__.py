"""The war room: where orders are given, and the keyboard is passed from side to side."""
