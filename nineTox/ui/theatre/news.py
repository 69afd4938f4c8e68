"""What the replay says of the step that it stands at."""

from collections.abc import Sequence

from textual.content import Content

from nineTox.chronicle.narration import Dispatch
from nineTox.play.theatre import Theatre
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.terms import ATTACKER, DEFENDER
from nineTox.rules.model.view import View
from nineTox.ui.battle.dice import in_a_row
from nineTox.ui.battle.words import count, strategy_name
from nineTox.ui.text import columns, dim, fit, text
from nineTox.ui.theme import side_glyph, side_style
from nineTox.ui.war.briefing import marked


def battle_in(news: Sequence[Dispatch]) -> Battle | None:
    """The last battle whose dice this news tells of."""
    battles = (line.battle for line in reversed(news))
    return next((battle for battle in battles if battle and battle.showings), None)


def news_lines(theatre: Theatre, width: int, height: int) -> list[Content]:
    """This step's news, with its dice if they fit, under as much older news as there is room for."""
    news = theatre.dispatches()
    if not theatre.position:
        return [dim("The war opens.")]
    battle = battle_in(news)
    summaries = [line for line in news if line.kind == "battle"]
    told = news[news.index(summaries[-1]) :] if summaries else news
    fresh = [marked(line) for line in told]
    wrapped = [piece for line in fresh for piece in line.wrap(width)]
    if len(wrapped) <= height:
        fresh = wrapped
    if battle and len(fresh) + 2 <= height:
        fresh += _pools(theatre.view(), battle)
    if len(fresh) > height:
        more = dim(f"  +{len(fresh) - height} more")
        last = fresh[height - 1].truncate(width - more.cell_length, ellipsis=True)
        fresh[height - 1 :] = [last + more]
    room = height - len(fresh)
    older = theatre.dispatches(room + 1)[: -len(news) or None][-room:] if room else []
    faded = [marked(line, dim(line.text)) for line in older]
    return [fit(line, width) for line in faded + fresh]


def _pools(view: View, battle: Battle) -> list[Content]:
    return columns(
        [
            (
                text((f"  {side_glyph(battle.sides[role])}", side_style(battle.sides[role]))),
                strategy_name(battle, role, showing.strategy),
                text((count(showing.hits, "hit"), "bold $accent")),
                in_a_row(view.ruleset, showing.faces[:100]),
            )
            for role, showing in zip((ATTACKER, DEFENDER), battle.revealed, strict=True)
        ],
        right=(2,),
    )
