"""What a viewer's agents could try, and on what terms. These rules need only the spy's View."""

from nineTox.rules.sections.operation_targets import (
    HOSTILE_ACTS,
    OperationTerms,
    agents_dice,
    lawful_targets,
    operation_terms,
)

__all__ = ["HOSTILE_ACTS", "OperationTerms", "agents_dice", "lawful_targets", "operation_terms"]
