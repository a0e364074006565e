"""The other tools at pinned versions, installed once, outside the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

from borrowed import WORK

TOOLS = WORK.resolve() / ".guard-rivals"
NPM = {
    "eslint": "10.17.0",
    "eslint-plugin-playwright": "2.12.2",
    "@typescript-eslint/parser": "8.77.0",
    "typescript": "6.0.3",
}
PYPI = {"checkwash": "0.9.0", "tamperguard": "0.2.0"}


def install(folder: Path, *commands: list[str]) -> None:
    """Anew whenever the last command, which names the versions, has changed."""
    done = folder / ".installed"
    if done.exists() and done.read_text() == repr(commands[-1]):
        return
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for command in commands:
        subprocess.run(command, cwd=folder, stdout=sys.stderr, check=True)
    done.write_text(repr(commands[-1]))


def eslint_command() -> list[str]:
    """ESLint's own script, since npx would add to its time."""
    folder = TOOLS / "npm"
    packages = [f"{name}@{version}" for name, version in NPM.items()]
    install(
        folder, ["npm", "install", "--prefix=.", "--ignore-scripts", "--no-audit", "--no-fund", *packages]
    )
    config = shutil.copy(Path(__file__).with_name("eslint.config.mjs"), folder)
    return [str(folder / "node_modules/.bin/eslint"), "--config", str(config), "--format", "json"]


def python_tool(name: str) -> str:
    folder = TOOLS / name
    pip = [str(folder / "bin/pip"), "install", "--quiet", "--disable-pip-version-check"]
    install(folder, [sys.executable, "-m", "venv", str(folder)], [*pip, f"{name}=={PYPI[name]}"])
    return str(folder / "bin" / name)
