"""Review a finished war: each side's chance of winning, and the rounds that moved it most."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from textwrap import fill
from typing import Any, Final

from nineTox.chronicle.file_names import title_of
from nineTox.chronicle.loading import load
from nineTox.chronicle.phrases import listed, result_of
from nineTox.chronicle.text_map import width_of
from nineTox.cli.arguments import add_save_argument
from nineTox.cli.output import with_progress
from nineTox.odds.phrases import percent
from nineTox.play import review
from nineTox.play.advice import outline
from nineTox.play.review import Decision, Moment, Review

_WIDTH: Final = 80
_BAR_WIDTH: Final = 30
_BAR_MARKS: Final = "#.=o+x"  # for each team


def add_arguments(parser: ArgumentParser) -> None:
    add_save_argument(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: Namespace) -> int:
    log = load(args.save).log
    review, names = Review(log), [side.name for side in log.header.scenario.sides]
    advised = ((each, _advice_on(each.decision)) for each in review.moments)
    moments = list(with_progress(advised, len(review.moments), "moments"))
    if args.json:
        report = {
            "sides": names,
            "scores_by_round": [each.scores for each in review.by_round],
            "win_chances": [each.chances for each in review.by_round],
            "moments": [_as_json(*each) for each in moments],
        }
        print(json.dumps(report))
        return 0
    assert log.state.ending is not None
    print(f"{title_of(args.save)}: {result_of(log.state.ending, names)}.\n")
    print("\n".join(_table(review, names)))
    for number, (moment, advice) in enumerate(moments, 1):
        headline, *rest = _paragraphs(moment, advice, names)
        print(f"\n{number}. {headline}")
        print(
            "\n".join(
                fill(each, _WIDTH, initial_indent="   ", subsequent_indent="   ") for each in rest
            )
        )
    return 0


def _advice_on(decision: Decision | None) -> tuple[str, str] | None:
    if decision is None or decision.sound:
        return None
    return review.admirals_choice(decision, outline(decision.view))


def _table(review: Review, names: Sequence[str]) -> Iterator[str]:
    """A row of chances for each round, with a bar that the sides share."""
    teams = [listed([names[side] for side in team]) for team in review.teams.groups]
    headings = [f"{mark} {name}" for mark, name in zip(_BAR_MARKS, teams, strict=False)]
    yield "  ".join(["round", " " * _BAR_WIDTH, *headings])
    labels = [*(each.round for each in review.by_round[:-1]), "end"]
    for label, position in zip(labels, review.by_round, strict=True):
        bar, cells = "", []
        chances = [position.chances[team[0]] for team in review.teams.groups]
        for side, chance in enumerate(chances):
            bar = bar.ljust(round(_BAR_WIDTH * sum(chances[: side + 1])), _BAR_MARKS[side])
            cells.append(percent(chance).rjust(width_of(headings[side])))
        yield "  ".join([f"{label:>5}", bar, *cells])


def _paragraphs(
    moment: Moment, advice: tuple[str, str] | None, names: Sequence[str]
) -> Iterator[str]:
    swing, cause = review.swing(moment, names), review.cause(moment)
    yield f"Round {moment.round}: {swing}, mostly by {cause}"
    yield moment.text
    yield review.shares(moment)
    if moment.decision:
        yield review.decided(moment.decision, moment)
    if advice:
        yield " ".join(advice)


def _as_json(moment: Moment, advice: tuple[str, str] | None) -> dict[str, Any]:
    action, reason = advice or (None, None)
    decision = moment.decision
    return {
        "round": moment.round,
        "turn": moment.turn,
        "side": moment.side,
        "before": moment.before,
        "after": moment.after,
        "cause": moment.cause,
        "shares": moment.shares,
        "text": moment.text,
        "decision": {
            "side": decision.view.me,
            "round": decision.view.round,
            "done": decision.done,
            "sound": decision.sound,
            "admiral": action,
            "reason": reason,
        }
        if decision
        else None,
    }
