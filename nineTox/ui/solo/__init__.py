"""The screens of tours, puzzles, today's war and the service record."""
