"""The rules. An id is never reused, and docs/api-check.md has a row for each."""

from truegreen.core.remarks import Catalogue


class Kind(Catalogue):
    DIRECT_REQUEST = "API-001", "error", "A spec sends a request itself, and not through a client."
    CLIENT_PER_ENDPOINT = "API-002", "error", "Each method and endpoint has one client file, of its own."
    CLIENT_NAME = "API-003", "warning", "A client file has another name or folder than the settings give."
    HARD_CODED_HOST = "API-004", "error", "A request's server does not come from the config."
    TOKEN_REQUIRED = "API-005", "warning", "A client cannot send its request without a token."
    SPEC_PER_ENDPOINT = "API-006", "error", "Each method and endpoint has one spec file, of its own."
    SPEC_NAME = "API-007", "warning", "A spec file has another name or folder than the settings give."
    SECTION_COMMENTS = "API-008", "error", "A test lacks its given, when and then comments, or their order."
    OTHER_COMMENT = "API-009", "info", "A test has other comments."
    STATUS_ORDER = "API-010", "error", "The tests of an endpoint are not in ascending order of status."
    BAD_INPUT_TESTS = "API-011", "error", "An endpoint has more tests of 400, or of 422, than are allowed."
    NO_STATUS_ASSERTION = "API-012", "error", "A test does not assert the status of its request."
    FIXED_DATA = "API-013", "warning", "A test creates something from fixed data, where a generator belongs."
    CREDENTIALS_IN_SOURCE = "API-014", "error", "A password, token or key stands in the source."
    CONTRADICTS_DOCUMENT = "API-015", "warning", "A test expects another status than the document gives."
    NOT_UNDERSTOOD = "API-016", "warning", "A file does not parse, or a test could not be followed."
