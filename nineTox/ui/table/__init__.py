"""The screens of the table itself: its seats, its referee and its own dice."""
