"""The news and dice that the replay shows for its current step."""

from collections.abc import Sequence

from textual.content import Content

from nineTox.chronicle.narration import NewsLine
from nineTox.chronicle.phrases import counted, strategy_name
from nineTox.play.replay import Replay
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.terms import ATTACKER, DEFENDER
from nineTox.rules.model.view import View
from nineTox.ui.battle.dice_drawing import in_a_row
from nineTox.ui.panes.news_text import marked
from nineTox.ui.text import columns, dim, fit, text
from nineTox.ui.theme import side_glyph, side_style


def battle_in(news: Sequence[NewsLine]) -> Battle | None:
    """The last battle whose dice this news tells of."""
    battles = (line.battle for line in reversed(news))
    return next((battle for battle in battles if battle and battle.revealed_sides), None)


def step_summary(replay: Replay, width: int, height: int) -> list[Content]:
    """This step's news and its dice, under as much older news as there is room for."""
    news = replay.news_lines()
    if not replay.position:
        return [dim("The war opens.")]
    battle = battle_in(news)
    summaries = [at for at, line in enumerate(news) if line.kind == "battle"]
    current = [marked(line) for line in news[max(summaries, default=0) :]]
    pools = _pools(replay.view(), battle) if battle else []
    wrapped = [line.wrap(width) for line in current]
    if sum(map(len, wrapped)) + len(pools) > height:
        wrapped = [[line] for line in current]
    fresh = [line for part in (*wrapped[:1], pools, *wrapped[1:]) for line in part]
    if len(fresh) > height:
        more = dim(f"  +{len(fresh) - height} more")
        last = fresh[height - 1].truncate(width - more.cell_length, ellipsis=True)
        fresh[height - 1 :] = [last + more]
    room = height - len(fresh)
    older = replay.news_lines(room + 1)[: -len(news) or None][-room:] if room else []
    faded = [marked(line, dim(line.text)) for line in older]
    return [fit(line, width) for line in faded + fresh]


def _pools(view: View, battle: Battle) -> list[Content]:
    table = columns(
        [
            (
                text((f"  {side_glyph(battle.sides[role])}", side_style(battle.sides[role]))),
                strategy_name(battle, role, shown.strategy),
                text((counted(shown.hits, "hit"), "bold $accent")),
                f"lost {battle.losses[role]} of {battle.powers[role]}" if battle.losses else "",
                in_a_row(view.ruleset, shown.faces[:100]),
            )
            for role, shown in zip((ATTACKER, DEFENDER), battle.revealed, strict=True)
        ],
        right=(2,),
    )
    return [line.rstrip() for line in table]
