"""A battle, from its forecast to its report. Screens take a View and answer with an order."""
