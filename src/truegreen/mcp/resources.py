"""The shipped skills, as resources at skill://NAME/FILE."""

from mcp.extensions.skills.catalog import SkillCatalog
from mcp.extensions.skills.server import Skills

from truegreen.bundle.finding import shipped_skills
from truegreen.bundle.folder import Bundle


def skills_extension() -> Skills:
    """It answers `skills/list` and `skills/get`, and the plain requests for resources too.

    The files are held in memory, so no address ever becomes a path.
    """
    files: dict[str, bytes] = {}
    for name, folder in shipped_skills().items():
        bundle = Bundle(folder).whole()
        # Evals hold expected answers and planted instructions, which no agent at work should read.
        files |= {
            f"{name}/{path}": bundle.read(path) for path in bundle.files if not path.startswith("evals/")
        }
    return Skills(SkillCatalog(files))
