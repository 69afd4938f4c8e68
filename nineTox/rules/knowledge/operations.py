"""What a viewer's agents could try, and on what terms. These rules need only the spy's View."""

from nineTox.rules.model.view import View
from nineTox.rules.sections.operation_targets import (
    HOSTILE_ACTS,
    OperationTerms,
    agents_dice,
    lawful_targets,
    operation_terms,
)
from nineTox.rules.sections.sabotage import is_delayed

__all__ = [
    "HOSTILE_ACTS",
    "OperationTerms",
    "agents_dice",
    "lawful_targets",
    "operation_terms",
    "sabotage_is_delayed",
]


def sabotage_is_delayed(view: View) -> bool:
    return is_delayed(len(view.side_names) - len(view.out))
