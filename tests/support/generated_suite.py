"""A small API of notes, and a repository with the suite that `api generate` writes for it."""

from tests.api.generation.making import BEARER, NUMBER, fields, generate, openapi, operation

NOTE = fields("id", "text", "stars", id=NUMBER, stars=NUMBER)
_ID = {"name": "id", "in": "path", "required": True, "schema": NUMBER}
OPERATIONS = {
    "POST /notes": operation(201, 422, takes=fields("text"), gives={"$ref": "#/components/schemas/Note"}),
    "GET /notes/{id}": operation(200, 404, gives={"$ref": "#/components/schemas/Note"}, parameters=[_ID]),
}


def write_suite(repo, framework, operations=OPERATIONS):
    generate(repo.path, openapi(operations, BEARER, Note=NOTE), framework=framework)
    ignored = ("node_modules", "__pycache__", ".pytest_cache", "test-results", "junit.xml", ".truegreen")
    repo.write({".gitignore": "\n".join(ignored)})
