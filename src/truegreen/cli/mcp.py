"""`truegreen mcp`."""

from truegreen.cli.help import command
from truegreen.cli.options import app_repo_option, repo_option
from truegreen.core.errors import InputError


@command()
@repo_option("The project, which no path may leave.", "the checkout around here")
@app_repo_option
def mcp(repo: str | None, app_repo: str | None) -> None:
    """Serve the read-only tools and the skills over stdio.

    The tools are diagnose, trace, guard, history and query_orphan_test_cases. It needs the extra mcp. An MCP
    client starts this command, once it is told to.

    Examples:
      claude mcp add truegreen -- truegreen mcp
      codex mcp add truegreen -- truegreen mcp --repo ~/shop
    """
    from importlib.util import find_spec

    from truegreen.mcp.scope import open_scope

    # An SDK before 2.4, which another package may have brought, has no skills.
    if not all(map(find_spec, ("mcp", "mcp.extensions", "mcp.extensions.skills"))):
        raise InputError("The server needs the extra “mcp”: install truegreen[mcp].")
    scope = open_scope(repo, app_repo)

    from truegreen.mcp.server import serve

    serve(scope)
