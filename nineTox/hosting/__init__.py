"""How guests reach a hosted war: links and their keys, limits, the web server and ssh."""
