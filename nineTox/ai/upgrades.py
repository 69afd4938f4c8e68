"""Picking an upgrade, by what it has been worth in other wars and what it would gain in this."""

from math import sqrt

from nineTox.ai.planner import Orders, Turn
from nineTox.ai.prices import Prices
from nineTox.ai.scoring import Scorer
from nineTox.ai.search import Leaning, Search
from nineTox.ai.weights import Weights
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.knowledge.race import outpost_pay
from nineTox.rules.model.orders import Upgrade
from nineTox.rules.sections.spoils import income

_USUAL_GAIN = 0.01  # in a turn, as a share of all score
_DOUBT = 0.15  # how far a perk's trained worth may be wrong
_CARELESSNESS = 0.5  # how much further a level misjudges it, for each point of its whim


def take_upgrade(turn: Turn, weights: Weights, leaning: Leaning, plans: int) -> Orders:
    """Take the best on offer, trying so many plans for this turn with each."""
    view, rng, doubt = turn.view, turn.chance, _DOUBT + leaning.whim * _CARELESSNESS
    held, planets = view.board.perks[view.me], view.held_by(view.me)
    if not (offer := [key for key in view.variety.offers.get(view.me, ()) if key not in held]):
        return

    def score_with(key: str) -> float:
        after = preview(view, Upgrade(key)).after or view
        search = Search(Scorer(Prices(after, weights)), turn.chance, leaning)
        paid = income(after.board, view.me) | {"blockade": 0}  # the plan's score has those
        outposts = [pay for at, pay in outpost_pay(after, view.me).items() if at in planets]
        best = search.best(search.standing(), plans)[0]
        return best.score + sum(paid.values()) + sum(outposts) * weights.pay

    prices, scores = Prices(view, weights), {key: score_with(key) for key in offer}

    def worth(key: str) -> float:
        # A great gain is mostly one battle's, and says little about the rest of the war.
        gain = sqrt((scores[key] - min(scores.values())) * _USUAL_GAIN * prices.all_score)
        return gain * weights.perk_now + prices.perk(key, rng.between(-doubt, doubt))

    yield Upgrade(max(offer, key=worth))
