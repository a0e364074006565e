"""A config whose actions give up before the test does.

An action that the test's own timeout cuts short leaves no snapshot of its end, and the page may have been
empty when it began.
"""

import posixpath

_WRAPPER = """{load}
const limited = (one) => ({{ ...one, use: {{ ...one.use, actionTimeout: {milliseconds} }} }});
{export} {{ ...limited(config), ...(config.projects ? {{ projects: config.projects.map(limited) }} : {{}}) }};
"""


def impatient(path: str, content: bytes, milliseconds: int) -> dict[str, bytes | None]:
    """The files that put such a config in the place of this one."""
    folder, name = posixpath.split(path)
    original = f"original.{name}"
    load, export = f"import config from './{original}';", "export default"
    if name.endswith(".cjs"):
        load, export = f"const config = require('./{original}');", "module.exports ="
    wrapper = _WRAPPER.format(load=load, export=export, milliseconds=milliseconds)
    return {posixpath.join(folder, original): content, path: wrapper.encode()}
