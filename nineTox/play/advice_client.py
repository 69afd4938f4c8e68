"""Asking for the admiral's advice without holding up the screen."""

import asyncio
from typing import TYPE_CHECKING, cast

from nineTox.play.ai_client import AdviceRequest, ai_client
from nineTox.rules.model.view import View

if TYPE_CHECKING:
    from nineTox.play.advice import Advice


async def advice_for(view: View, *, whole_turn: bool = False) -> "Advice":
    """What the admiral would do from a view. Raises `GameError` if its process fails."""
    request = AdviceRequest("advice", view, whole_turn)
    return cast("Advice", await asyncio.wrap_future(ai_client().ask(request)))
