"""The galaxy, drawn."""
