"""`truegreen completion`."""

import click
from click import shell_completion

from truegreen.cli.help import command
from truegreen.cli.output import write


@shell_completion.add_completion_class
class _Bash(shell_completion.BashComplete):
    def get_completion_args(self) -> tuple[list[str], str]:
        """bash makes three words of `--format=js`."""
        words, incomplete = super().get_completion_args()
        return [word for word in words if word != "="], incomplete


class _Zsh(shell_completion.ZshComplete):
    # click's script replaces all of `--format=js` with `json`.
    source_template = shell_completion.ZshComplete.source_template.replace(" -U", "").replace(
        "    for type ", "    compset -P 1 '--*='\n    for type "
    )


class _Fish(shell_completion.FishComplete):
    # click's script cuts a description at its first comma, and offers nothing after `--format=`.
    source_template = shell_completion.FishComplete.source_template.replace(
        'split ","', 'split -m 1 ","'
    ).replace(
        '"(%(complete_func)s)"',
        """'(%(complete_func)s | string replace -r -- ^ (commandline -t | string match -r "^--.+?=|^"))'""",
    )


_SHELLS = {"bash": _Bash, "zsh": _Zsh, "fish": _Fish}


@command()
@click.argument("shell", type=click.Choice(list(_SHELLS)))
@click.pass_context
def completion(context: click.Context, /, shell: str) -> None:
    """Print the script that lets a shell complete truegreen.

    It completes commands, flags, choices and paths, and holds for later releases too. Install it once, and
    open a new shell. bash must be 4.4 or later, and zsh must have run compinit.

    Examples:
      truegreen completion bash >> ~/.bashrc
      truegreen completion zsh >> ~/.zshrc
      truegreen completion fish > ~/.config/fish/completions/truegreen.fish
    """
    script = _SHELLS[shell](context.find_root().command, {}, "truegreen", "_TRUEGREEN_COMPLETE").source()
    write(f"{script.rstrip()}\n", None)
