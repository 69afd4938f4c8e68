"""Orders whose target is chosen on the map."""
