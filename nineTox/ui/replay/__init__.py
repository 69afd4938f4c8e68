"""The screens for wars that have been played: the replay, its charts and the end screen."""
