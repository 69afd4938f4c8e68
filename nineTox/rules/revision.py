"""The revision of the rules, which a save records beside each order that they decided."""

from typing import Final

# Raise it with any change to a ruling, to the dice, or to what a save may hold. Then `verify`
# stops deciding older orders again, and an older game knows a newer save for what it is.
REVISION: Final = 10
