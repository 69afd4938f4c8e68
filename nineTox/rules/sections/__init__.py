"""The rules themselves, a module for each part of the manual."""
