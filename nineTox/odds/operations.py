"""The chances of an operation, before resolve is spent."""

from math import fsum, nextafter

from nineTox.odds.pools import hit_chances
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import Operation, Record
from nineTox.rules.sections.operation_targets import OperationTerms, worth_of


class OperationOdds(Record, frozen=True):
    """An operation's chances of success and of being found out, and its mean gain."""

    success: float  # for espionage, also undetected
    exposure: float
    worth: float  # the mean steps, dice, percent or soak, with a failure as 0


def operation_odds(ruleset: Ruleset, operation: Operation, terms: OperationTerms) -> OperationOdds:
    rules, exposure = ruleset.operations[operation], terms.exposure / 10
    unspoiled = 1 - exposure if operation == "espionage" else 1
    rolls = [each for each in hit_chances(ruleset, terms.dice).items() if each[0] >= terms.needed]
    success = min(fsum(chance for _, chance in rolls), nextafter(1, 0))
    worth = fsum(chance * worth_of(rules, terms.needed, hits) for hits, chance in rolls)
    return OperationOdds(success * unspoiled, exposure, worth * unspoiled)
