"""The errors that a player is meant to read."""


class GameError(Exception):
    """A bad file or argument. A screen shows both parts; the command line prints the message."""

    def __init__(self, title: str, message: str) -> None:
        super().__init__(title, message)
        self.title = title
        self.message = message

    def __str__(self) -> str:
        return self.message
