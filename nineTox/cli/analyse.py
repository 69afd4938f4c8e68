"""Review a finished war: each side's chance of winning, or its objectives, and the chief rounds."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from textwrap import fill
from typing import Any, Final

from nineTox.chronicle.file_names import title_of
from nineTox.chronicle.loading import load
from nineTox.chronicle.phrases import listed, result_of
from nineTox.chronicle.text_map import width_of
from nineTox.cli.arguments import add_save_argument
from nineTox.cli.output import add_json_argument, print_json, with_progress
from nineTox.odds.phrases import percent
from nineTox.play import review
from nineTox.play.advice import outline
from nineTox.play.review import Decision, Moment, Review

_WIDTH: Final = 80
_BAR_WIDTH: Final = 30
_BAR_MARKS: Final = "#.=o+x"  # for each team


def add_arguments(parser: ArgumentParser) -> None:
    add_save_argument(parser)
    add_json_argument(parser)


def run(args: Namespace) -> None:
    log = load(args.save).log
    found, names = Review(log), [side.name for side in log.header.scenario.sides]
    advised = ((each, _advice_on(each.decision)) for each in found.moments)
    moments = list(with_progress(advised, len(found.moments), "moments"))
    if args.json:
        figures = [each.figures for each in found.by_round]
        print_json(
            sides=names,
            scores_by_round=[each.scores for each in found.by_round],
            win_chances=figures if found.has_chances else None,
            power_shares=None if found.has_chances else figures,
            objectives=[each._asdict() for each in found.objectives],
            moments=[_as_json(*each) for each in moments],
        )
        return
    assert log.state.ending is not None
    print(f"{title_of(args.save)}: {result_of(log.state.ending, names)}.\n")
    for it in found.objectives:
        print(f"Round {it.round}, {names[it.side]}, {it.outcome}: {it.goal}")
    print("\n" * bool(found.objectives) + f"{found.measure}:", *_table(found, names), sep="\n")
    for number, (moment, advice) in enumerate(moments, 1):
        swing, cause = review.swing(moment, names), review.cause(moment)
        print(f"\n{number}. Round {moment.round}: {swing}, mostly by {cause}")
        decided = review.decided(moment.decision, moment) if moment.decision else ""
        for paragraph in filter(
            None, [moment.text, review.shares(moment), decided, " ".join(advice)]
        ):
            print(fill(paragraph, _WIDTH, initial_indent="   ", subsequent_indent="   "))


def _advice_on(decision: Decision | None) -> Sequence[str]:
    """The admiral's choice and its reason, or nothing if there is nothing to advise."""
    if decision is None or decision.sound:
        return ()
    return review.admirals_choice(decision, outline(decision.view))


def _table(review: Review, names: Sequence[str]) -> Iterator[str]:
    """A row of figures for each round, with a bar that the sides share."""
    teams = [listed([names[side] for side in team]) for team in review.teams.groups]
    headings = [f"{mark} {name}" for mark, name in zip(_BAR_MARKS, teams, strict=False)]
    yield "  ".join(["round", " " * _BAR_WIDTH, *headings])
    labels = [*(each.round for each in review.by_round[:-1]), "end"]
    for label, position in zip(labels, review.by_round, strict=True):
        bar, cells = "", []
        figures = [position.figures[team[0]] for team in review.teams.groups]
        for side, figure in enumerate(figures):
            bar = bar.ljust(round(_BAR_WIDTH * sum(figures[: side + 1])), _BAR_MARKS[side])
            cells.append(percent(figure).rjust(width_of(headings[side])))
        yield "  ".join([f"{label:>5}", bar, *cells])


def _as_json(moment: Moment, advice: Sequence[str]) -> dict[str, Any]:
    fields = moment._asdict()
    del fields["point"]
    if decision := moment.decision:
        action, reason = advice or (None, None)
        fields["decision"] = {
            "side": decision.view.me,
            "round": decision.view.round,
            "done": decision.done,
            "sound": decision.sound,
            "admiral": action,
            "reason": reason,
        }
    return fields
