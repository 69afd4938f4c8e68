"""Play a war on each shipped scenario into `saves/`, and record how it ends for the tests."""

import json
import tempfile
from pathlib import Path

from nineTox.chronicle.file_names import SUFFIX
from nineTox.chronicle.war_log import WarLog
from nineTox.paths import assets_folder
from nineTox.play.series import Result, fixtures, play_series
from nineTox.scenarios import load_ruleset, load_scenario

ROOT = Path(__file__).resolve().parents[1]
ENDINGS = ROOT / "tests" / "chronicle" / "sample_endings.json"
PLAYERS = ("admiral:conqueror:4", "captain", "captain:raider", "captain:besieger")
MIN_ROUNDS = 4
CANDIDATES = 4
SEED = 9


def worth_watching(result: Result) -> tuple[bool, bool, int]:
    """A war that lasts, and is won in the field, with many battles on the way."""
    return result.rounds >= MIN_ROUNDS, result.ending.how != "score", result.observed


def battles_in(log: WarLog) -> int:
    return len(log.state.history)


def main() -> None:
    ruleset, endings = load_ruleset("campaign"), {}
    for source in sorted((assets_folder() / "scenarios").glob("*[!0-9].toml")):  # no later missions
        scenario = load_scenario(source, ruleset)
        wars = fixtures(scenario, ruleset, PLAYERS[: len(scenario.sides)], CANDIDATES, SEED)
        sample = ROOT / "saves" / f"{source.stem}-sample{SUFFIX}"
        with tempfile.TemporaryDirectory() as folder:
            results = play_series(wars, observer=battles_in, save_dir=Path(folder))
            best = max(results, key=worth_watching)
            sample.write_bytes(best.save.read_bytes())
        endings[sample.name] = {
            "ending": best.ending.how,
            "winner": best.winner,
            "rounds": best.rounds,
            "state_hash": best.state_hash,
        }
        print(sample.name, f"{sample.stat().st_size // 1000} kB", endings[sample.name])
    ENDINGS.write_text(json.dumps(endings, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
