"""The battle screens, from forecast to report. They take a View and answer with an order."""
