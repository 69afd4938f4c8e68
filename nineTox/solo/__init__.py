"""What lasts from one war to the next: tours, puzzles, today's war and the service record."""
