"""How much input we take. Each limit is far above real use; each input's guide lists its own."""

MIB = 1024**2
GIB = 1024**3

ARCHIVE_BYTES = 32 * GIB  # unpacked, all entries of one archive
ARCHIVE_ENTRIES = 200_000
ARCHIVE_DEPTH = 4  # artifact > artifact > blob report > trace
FILE_BYTES = 1 * GIB  # one report, or one entry of an archive
# Real traces and reports pack at most about 50 to 1. Small archives may exceed that harmlessly.
PACK_RATIO = 200
PACK_RATIO_FROM_BYTES = 64 * MIB

DOM_NODES = 500_000
DOM_DEPTH = 400
COMMITS = 500
DIFF_BYTES = 64 * MIB
SOURCE_BYTES = 2 * MIB
OUTPUT_BYTES = 16 * MIB  # the end of what a program that we start prints
TEST_FILE_BYTES = 5 * MIB  # a larger one is compared by its hash alone

SKILL_FILES = 5_000
SKILL_BYTES = 128 * MIB  # all files of one skill
SKILL_FILE_BYTES = 16 * MIB
SKILL_MD_BYTES = 1 * MIB
SKILL_QUERY_CHARACTERS = 50_000
YAML_CHARACTERS = 250_000
YAML_DEPTH = 100
YAML_ALIASED_VALUES = 10_000  # that aliases may add to a document

DOCUMENT_BYTES = 256 * MIB  # one file of test cases or requirements
DOCUMENT_UNPACKED_BYTES = 1 * GIB  # all parts of one workbook, mind map or Word file
SHEET_CELLS = 50_000_000  # from A1 to the last filled row and column
TOPIC_DEPTH = 100  # of a mind map

API_BYTES = 256 * MIB  # all files of one OpenAPI document
API_FILES = 10_000
API_FETCH_SECONDS = 60  # for all of them
API_ALIASED_VALUES = 2_000_000  # PyYAML writes an alias for every object that a generator used twice
API_DEPTH = 200  # of the document's own nesting
API_BODY_BYTES = 16 * MIB  # a larger answer is not compared with its schema
