"""Which tests wait for `make test-slow`. The others need only Python and git."""

import re

_NEED_NODE = """
    agents/test_key.py api/coverage/test_playwright.py api/document/test_schemas.py
    api/generation/test_running.py api/generation/test_text.py core/test_literals.py
    diagnosis/test_generated_suites.py hooks/test_claude_sessions.py mcp/test_clients.py repair
    review/test_judging.py setup/test_workflows.py skills/evaluation/test_agent_cases.py skills/test_list.py
    skills/test_new_and_show.py skills/test_shipped.py test_morning.py webapp
"""
_NEED_FILES_FROM_NPM = """
    api/document/test_operations.py cli/test_guard_formats.py forges/test_mocks.py
    guard/test_generated_suites.py
"""
_TAKE_LONG = """
    cli/test_demo.py cli/test_locales.py examples guard/properties/test_rewrites.py hooks/test_pre_commit.py
    mcp/test_server.py skills/audit/test_limits.py skills/install/test_interruption.py
    skills/releases/test_gate.py skills/releases/test_switching.py
"""
PATHS = [f"tests/{one}" for one in (_NEED_NODE + _NEED_FILES_FROM_NPM + _TAKE_LONG).split()]
_FIXTURES = {"browser", "gitea_server", "postgres", "recorder"}


def is_slow(item):
    # A fixture may ask for a server by a parameter, which then names it.
    parameters = getattr(item, "callspec", None) and item.callspec.params
    named = (name if value is True else value for name, value in (parameters or {}).items())
    return bool(
        _FIXTURES & set(item.fixturenames)
        or any(one in ("postgresql", "on_postgres") for one in named if isinstance(one, str))
        or any(re.match(rf"{re.escape(path)}(?:/|::)", item.nodeid) for path in PATHS)
    )
