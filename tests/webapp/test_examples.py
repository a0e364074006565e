"""The skill's examples, and its way from a cold start to a page, each as a process of its own."""

import os
import shlex
import shutil
import subprocess
import sys

from tests.support.example_shop import ROOT
from tests.support.services import free_port
from tests.webapp.site import PAGES


def example(name, *words):
    path = os.environ.get("CHROMIUM_PATH") or shutil.which("chromium")
    command = [sys.executable, ROOT / f"skills/webapp-testing/examples/{name}.py", *words]
    env = os.environ | ({"CHROMIUM_PATH": path} if path else {})
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


def test_console_capture(site):
    done = example("console_capture", f"{site}/newsletter.html", "Leave", "Left")
    assert done.returncode == 1
    assert {"console: no such list", "uncaught: lists is not defined"} <= set(done.stdout.splitlines())


def test_static_page(tmp_path):
    done = example("static_page", PAGES / "newsletter.html", tmp_path / "after.png")
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "after.png").read_bytes().startswith(b"\x89PNG")


def test_element_discovery(site):
    assert 'checkbox "Offers"' in example("element_discovery", f"{site}/newsletter.html", "Topics").stdout


def test_inspect_under_run_even_where_the_temporary_folder_is_too_long_for_chromium(tmp_path):
    port, ours, long = str(free_port()), [sys.executable, "-m", "truegreen", "app"], tmp_path / ("t" * 100)
    long.mkdir()
    server = shlex.join([sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", str(PAGES), port])
    command = [*ours, "run", "--server", server, "--port", port, "--"]
    command += [*ours, "inspect", f"localhost:{port}/newsletter.html", "--lang=py"]
    env = os.environ | {"TMPDIR": str(long)}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert 'get_by_role("textbox", name="Email") email\n' in done.stdout
