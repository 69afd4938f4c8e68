import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "architecture.md").read_text("utf-8")


def test_the_example_of_an_ai_side_plays_its_wars(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    exec(example, {})
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 4 and all("Hedgehog" in line and "Ending" in line for line in lines)


def test_every_module_that_the_docs_name_exists():
    modules = [path.as_posix() for path in ROOT.glob("[!.]*/**/*.py")]
    pages = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    named = set(re.findall(r"`([\w/]+\.py)`", pages))
    assert named and not [
        name for name in named if not any(m.endswith(f"/{name}") for m in modules)
    ]
