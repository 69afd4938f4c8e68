"""The screens for a referee, the seats and the table's own dice."""
