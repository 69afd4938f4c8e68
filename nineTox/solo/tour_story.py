"""A tour in words: what each war changed, and how it all ended."""

from collections.abc import Iterator

from nineTox.chronicle.phrases import counted, listed
from nineTox.solo.tour import Chapter, Reward, Tour, habits_noticed, rivals_view
from nineTox.solo.tour_rules import numbers, ruleset


def reward_words(reward: Reward) -> str:
    """Such as "Flak + a veteran". The last war has none."""
    things = [ruleset().perks[key].name for key in reward.upgrades]
    things += ["a veteran"] * bool(reward.veteran) + ["a commander"] * bool(reward.commander)
    return " + ".join(things) or "the tour"


def chapter_words(chapter: Chapter) -> Iterator[str]:
    """Sentences on a war that is over."""
    rival, reward, (yours, theirs) = chapter.rival, chapter.offer.reward, chapter.guesses
    yield {
        "won": f"You beat {rival} in round {chapter.rounds}.",
        "lost": f"{rival} beat you in round {chapter.rounds}.",
        "forfeited": f"The war was forfeited to {rival}: it was given up, reseated or refereed.",
    }[chapter.outcome]
    if yours or theirs:
        battles = counted(yours, "battle") if yours else "no battle"
        yield f"Your pick beat theirs in {battles}, and was beaten in {theirs or 'none'}."
    if chapter.successor:
        yield f"{rival} was killed. {chapter.successor}, a stranger to you, has taken the command."
    if chapter.fallen:
        yield f"You lost {listed(chapter.fallen)} for good."
    if chapter.joined:
        yield f"With no commander left, you promoted {chapter.joined}."
    for name, figure in chapter.grown:
        yield f"{name} gained a point of {figure.title()}."
    if chapter.outcome == "won" and reward.upgrades:
        yield f"You gained {listed([ruleset().perks[key].name for key in reward.upgrades])}."
        if recruit := reward.veteran or (reward.commander and reward.commander.name):
            yield f"{recruit} joined you as a {'veteran' if reward.veteran else 'commander'}."
    elif reward.upgrades:
        yield f"You went without the reward: {reward_words(reward)}."


def summary_words(tour: Tour) -> Iterator[str]:
    """Sentences on the whole tour, so far or at its end."""
    company, chapters = tour.company, tour.chapters
    lowered = f", lowered from {tour.first_grade}" * (tour.grade < tour.first_grade)
    yield (
        f"At grade {tour.grade}{lowered}, the {company.name} "
        f"{'won' if tour.is_over else 'have won'} {tour.wins} of {counted(len(chapters), 'war')}."
    )
    if tour.abandoned:
        yield "Then they gave up, and went home."
    elif tour.is_over:
        last = chapters[-1]
        met = sum(each.rival == last.rival for each in chapters)
        meeting = f"in the last of {met} meetings" if met > 1 else "at their first meeting"
        verb = "overcame" if tour.is_won else "were broken by"
        yield f"They {verb} {last.rival} {meeting}, the {last.title}."
        if not last.successor:
            doctrine = tour.rivals[last.offer.rival].commander.doctrine
            yield f"That rival's doctrine was {doctrine}."
        for tell in habits_noticed(rivals_view(tour))[:1]:
            yield f"Their last note on you: “{tell}”"
    if fallen := [name for each in chapters for name in each.fallen]:
        yield f"The fallen: {listed(fallen)}."
    if tour.is_over:
        living = [*(each.name for each in company.commanders), *company.veterans]
        yield f"{listed(living)} came home."
    if tour.is_won and tour.grade < len(numbers().grades):
        yield f"Grade {tour.grade + 1} is open."
