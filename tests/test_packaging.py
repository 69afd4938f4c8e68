import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_package_is_listed_for_the_wheel():
    """They are listed by hand, because `assets` and `saves` lie outside the package's folder."""
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    folders = {module.parent for module in (ROOT / "nineTox").rglob("*.py")}
    found = {".".join(folder.relative_to(ROOT).parts) for folder in folders}
    assert set(listed["packages"]) == found | {"nineTox.assets", "nineTox.saves"}
