"""The screens outside a war: the main menu, set-up, the library of saves and the settings."""
