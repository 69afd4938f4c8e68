"""nineTox: a war for a galaxy, in a terminal."""


def version() -> str:
    from importlib import metadata  # which is slow to import

    return metadata.version("nineTox")
