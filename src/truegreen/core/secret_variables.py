"""The variables that hold our own secrets. No test that we start gets one."""

TOKEN = "TRUEGREEN_TOKEN"
AGENT_KEY = "TRUEGREEN_AGENT_KEY"
HISTORY_URL = "TRUEGREEN_HISTORY_URL"
CASES_URL = "TRUEGREEN_CASES_URL"
OURS = (TOKEN, AGENT_KEY, HISTORY_URL, CASES_URL)
# An app may need these itself, so tests lose them only where we publish.
FORGE_TOKENS = {
    "github": ("GITHUB_TOKEN", "GH_TOKEN", "GH_ENTERPRISE_TOKEN"),
    "gitlab": ("GITLAB_TOKEN", "GL_TOKEN"),
    "gitea": ("GITEA_TOKEN", "FORGEJO_TOKEN"),
}
