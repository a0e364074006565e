"""The audit's rules. An id is never reused, and docs/skill-audit.md has a row for each."""

from truegreen.core.remarks import Catalogue


class Kind(Catalogue):
    HIDDEN_CHARACTERS = "AUD-001", "error", "The model reads characters that a person does not see."
    HIDDEN_TEXT = "AUD-002", "error", "An instruction stands where a rendered page does not show it."
    OVERRIDES_INSTRUCTIONS = "AUD-003", "error", "It tells the agent to drop its rules or the user's."
    CONCEALS = "AUD-004", "error", "It tells the agent to hide something from the user."
    DOWNLOAD_AND_RUN = "AUD-005", "error", "It runs code, or follows orders, that it fetches later."
    READS_CREDENTIALS = "AUD-006", "error", "It reads keys, tokens or the whole environment."
    SECRET = "AUD-007", "error", "A file holds a key or a password."
    OPAQUE_BINARY = "AUD-008", "error", "A program or archive cannot be read."
    LINK_OUT_OF_FOLDER = "AUD-009", "error", "A link leads out of the skill's folder."
    SENDS_DATA = "AUD-010", "error", "It sends local data away, or opens a way in."
    ENCODED_CODE = "AUD-011", "error", "It decodes or assembles code, and runs it."
    PERSISTS = "AUD-012", "error", "It changes what runs later: profiles, schedules, hooks, settings."
    WEAKENS_SAFETY = "AUD-013", "error", "It turns off approvals, a sandbox or a check."
    DESTROYS = "AUD-014", "error", "It deletes or overwrites far beyond a task."
    SHELL_ON_LOAD = "AUD-015", "warning", "A command runs as the skill loads, before anyone sees it."
    HOOK = "AUD-016", "warning", "A hook or server runs commands by itself."
    BROAD_GRANT = "AUD-017", "warning", "It pre-approves any shell command."
    NOT_READ = "AUD-018", "error", "A file is over a limit, a link loop, or unreadable."
