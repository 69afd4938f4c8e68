"""How each level and each temperament sets up the one planner."""

from typing import Final

from nineTox.ai.player import BUDGET
from nineTox.ai.strategist import Skill, Strategist
from nineTox.ai.weights import TRAINED

_PLANS_A_POINT: Final = 30  # of an admiral's budget
SKILLS: Final = {
    "recruit": Skill(12, foresight=0.1, overlooks=0.7, whim=1.2, battles=1, obeys=1, staff=0),
    "cadet": Skill(12, foresight=0.15, overlooks=0.6, whim=1.2, battles=2, obeys=1, staff=0),
    "ensign": Skill(30, foresight=0.4, overlooks=0.35, whim=0.35, battles=4, obeys=1, staff=0.2),
    "lieutenant": Skill(36, foresight=0.5, overlooks=0.25, whim=0.3, obeys=1, staff=0.55),
    "captain": Skill(50, foresight=0.7, overlooks=0.15, whim=0.2, obeys=0.85),
    "commodore": Skill(100, overlooks=0.08, whim=0.12, obeys=0.95, reads=True),
    "admiral": Skill(_PLANS_A_POINT * BUDGET, reads=True),
}
_TEMPERAMENTS: Final = {
    "raider": {"raid": 2.5, "care": 1.6, "capture": 0.5},
    "besieger": {"blockade": 3, "siege": 2.5, "stranding": 2, "interdiction": 3, "attack": 0.85},
    "conqueror": {"capture": 1.6, "care": 0.7, "raid": 0.4, "blockade": 0.4, "siege": 0.5},
}


def make_strategist(
    level: str, seed: int, budget: int, temperament: str | None = None
) -> Strategist:
    weights = TRAINED.scaled(_TEMPERAMENTS[temperament]) if temperament else TRAINED
    skill = SKILLS[level]
    if level == "admiral":
        skill = skill._replace(plans=_PLANS_A_POINT * budget)
    return Strategist(seed, skill, weights)
