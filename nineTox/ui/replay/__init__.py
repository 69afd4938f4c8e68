"""Wars that have been played: their replay, their charts and the library."""
