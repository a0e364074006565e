"""`truegreen mcp`."""

import click

from truegreen.core.errors import InputError


@click.command()
@click.option(
    "--repo", metavar="DIR", help="The project, which no path may leave.  [default: the checkout around here]"
)
@click.option("--app-repo", metavar="DIR", help="The app's git checkout, if it is not the tests'.")
def mcp(repo: str | None, app_repo: str | None) -> None:
    """Serve the read-only tools and the skills over stdio.

    The tools are diagnose, trace, guard, history and query_orphan_test_cases. An MCP client starts this
    command, once it is told to:

    \b
      claude mcp add truegreen -- truegreen mcp
      codex mcp add truegreen -- truegreen mcp
    """
    from importlib.util import find_spec

    from truegreen.mcp.scope import open_scope

    # An SDK before 2.4, which another package may have brought, has no skills.
    if not all(map(find_spec, ("mcp", "mcp.extensions", "mcp.extensions.skills"))):
        raise InputError("The server needs the extra “mcp”: install truegreen[mcp].")
    scope = open_scope(repo, app_repo)

    from truegreen.mcp.server import serve

    serve(scope)
