"""`app run` with real servers. Those that need signals or a terminal run it as a process of its own."""

import os
import pty
import shlex
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from tests.support.commands import truegreen
from tests.support.services import free_port
from truegreen.core import processes
from truegreen.webapp.serving import engine
from truegreen.webapp.serving.plan import servers_of
from truegreen.webapp.serving.ports import open_on

TOY = shlex.join([sys.executable, "-S", str(Path(__file__).with_name("toy_server.py"))])
OURS = [sys.executable, "-m", "truegreen", "app", "run"]
WAITS = ["sh", "-c", "echo $$ > command.pid; touch started; exec sleep 300"]


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


needs_ipv6 = pytest.mark.skipif(not has_ipv6(), reason="no IPv6 loopback")


@pytest.fixture
def port():
    return free_port()


def toy(port, habits=""):
    return ["--server", f"{TOY} {port} {habits}", "--port", str(port)]


def get(port, path="/"):
    """A command that fails unless the answer is 200."""
    ask = f"c = h.HTTPConnection('127.0.0.1', {port}); c.request('GET', '{path}')"
    return [sys.executable, "-c", f"import http.client as h; {ask}; exit(c.getresponse().status != 200)"]


def run(folder, *words, code=0):
    return truegreen(folder, "app", "run", *words, code=code).stderr


def survivors(folder):
    pids = [int(path.read_text()) for path in folder.rglob("*.pid")]
    assert pids
    return [pid for pid in pids if psutil.pid_exists(pid) and is_running(pid)]


def is_running(pid):
    try:
        return processes.is_alive(psutil.Process(pid))
    except psutil.NoSuchProcess:
        return False


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.03)


@pytest.fixture
def time_is_up_once(monkeypatch):
    """A short --timeout would race the server's start on a busy machine."""

    def when(condition):
        monkeypatch.setattr(engine, "monotonic", lambda: time.monotonic() + 1_000 * condition())

    return when


def test_servers_start_in_order_through_a_shell_and_stop_in_reverse(tmp_path, port):
    (tmp_path / "backend").mkdir()
    (tmp_path / "backend/stopped").symlink_to(tmp_path / "stopped")
    front = free_port()
    servers = ["--server", f"cd backend && {TOY} {port}", "--port", port]
    servers += ["--server", f"test -f backend/{port}.pid && {TOY} {front}", "--port", front]
    run(tmp_path, *servers, "--", *get(front))
    assert (tmp_path / "stopped").read_text().split() == [str(front), str(port)]
    assert survivors(tmp_path) == []


def test_a_talkative_server_never_blocks_and_its_log_is_kept(tmp_path, port):
    told = run(tmp_path, *toy(port, "--talkative"), "--", *get(port))
    assert (tmp_path / f".truegreen/app/server-{port}.log").stat().st_size > 600_000
    assert "xxx" not in told


@pytest.mark.parametrize(
    "habits",
    ["--deaf; echo after", "--daemon", "--daemon --deaf", "--nameless", "&", "--needs-input"],
    ids=["deaf grandchild", "daemon", "deaf daemon", "daemon with no environment", "background", "as Vite"],
)
def test_it_serves_the_command_and_is_gone_afterwards(tmp_path, port, habits):
    told = run(tmp_path, *toy(port, habits), "--grace=0.2", "--", *get(port))
    assert survivors(tmp_path) == []
    assert "error" not in told and "warning" not in told


def test_what_the_command_leaves_behind_ends_too_and_other_children_of_ours_do_not(tmp_path, port):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        run(tmp_path, *toy(port), "--", "sh", "-c", "sleep 300 & echo $! > left.pid")
        assert (survivors(tmp_path), bystander.poll()) == ([], None)


@pytest.mark.parametrize(("script", "code"), [("exit 7", 7), ("kill -KILL $$", 137)])
def test_a_failure_keeps_its_code_and_shows_the_masked_log(tmp_path, port, monkeypatch, script, code):
    monkeypatch.setenv("SHOP_API_KEY", "k3y-of-the-shop")
    says = r"printf 'using %s\n\033[31mopen /in?token=abc123def\033[0m\n10%%\r100%%\n' $SHOP_API_KEY"
    server = ["--server", f"{says}; {TOY} {port}", "--port", port]
    told = run(tmp_path, *server, "--", "sh", "-c", script, code=code)
    assert "  | using ***\n  | open /in?token=***\n  | 100%\n" in told
    assert "abc123def" not in told
    assert survivors(tmp_path) == []


def test_a_command_that_cannot_run(tmp_path, port):
    assert "no command no-such-program" in run(tmp_path, *toy(port), "--", "no-such-program", code=127)
    assert "unquoted" in run(tmp_path, *toy(port), "--", "sh -c true", code=127)
    assert not (tmp_path / f"{port}.pid").exists()
    (tmp_path / "script").write_text("")
    assert "Permission denied" in run(tmp_path, *toy(port), "--", "./script", code=126)
    assert survivors(tmp_path) == []


@pytest.mark.parametrize("code", [3, 0])
def test_a_server_that_dies_at_the_start_does_not_cost_the_timeout(tmp_path, port, code):
    dying = ["--server", f"echo no such module >&2; exit {code}", "--port", free_port(), "--timeout=600"]
    told = run(tmp_path, *toy(port), *dying, "--", "touch", "ran", code=2)
    assert f"exited with code {code} before it was ready" in told
    assert "| no such module" in told
    assert (survivors(tmp_path), (tmp_path / "ran").exists()) == ([], False)


@pytest.mark.parametrize(
    ("habits", "how"), [("", "exited with code 9"), ("; sleep 300", "no longer listens"), ("&", "no longer")]
)
def test_a_death_is_told_while_the_command_still_runs(tmp_path, port, habits, how):
    waits = (
        f"{shlex.join(get(port, '/die'))} 2>/dev/null; until grep -q memory told; do sleep 0.05; done; exit 4"
    )
    with open(tmp_path / "told", "w") as told:
        command = [*OURS, *toy(port, habits), "--", "sh", "-c", waits]
        assert subprocess.run(command, cwd=tmp_path, stderr=told, timeout=60).returncode == 4
    assert how in (tmp_path / "told").read_text()


def test_a_timeout_names_the_port_that_the_server_took_instead(tmp_path, port, time_is_up_once):
    time_is_up_once(lambda: open_on(port) is not None)
    first = ["--server", f"{TOY} {port} & sleep 300", "--port", free_port()]
    told = run(tmp_path, *first, "--timeout=60", "--", "true", code=2)
    assert f"It listens on 127.0.0.1:{port}." in told
    assert survivors(tmp_path) == []


@pytest.mark.parametrize("host", ["127.0.0.1", pytest.param("::1", marks=needs_ipv6)])
def test_a_taken_port_is_refused_unless_it_is_to_be_reused(tmp_path, port, host):
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    words = ["--server", "touch started", "--port", port]
    with socket.create_server((host, port), family=family):
        assert f"(pid {os.getpid()})" in run(tmp_path, *words, "--", "true", code=2)
        assert "Reusing" in run(tmp_path, *words, "--reuse", "--", "true")
    assert not (tmp_path / "started").exists()


@needs_ipv6
@pytest.mark.parametrize("ready", [[], ["--ready=/"]])
def test_a_server_on_ipv6_alone(tmp_path, port, ready):
    assert "is ready" in run(tmp_path, *toy(port, "--host ::1"), *ready, "--", "true")


def test_ready_waits_out_503_and_goes_past_any_proxy(tmp_path, port, monkeypatch):
    for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    run(tmp_path, *toy(port, "--cold 3"), "--ready=/health", "--", *get(port))
    log = (tmp_path / f".truegreen/app/server-{port}.log").read_text()
    assert log.count('"GET /health HTTP/1.1" 503') == 3


def test_a_path_that_is_not_there_is_not_ready(tmp_path, port, time_is_up_once):
    log = tmp_path / f".truegreen/app/server-{port}.log"
    time_is_up_once(lambda: log.exists() and log.read_text().count('" 404 ') > 1)
    told = run(tmp_path, *toy(port), "--ready=/missing", "--timeout=60", "--", "true", code=2)
    assert f"http://localhost:{port}/missing answers 404" in told


def test_ready_takes_a_self_signed_certificate(tmp_path, port, certificate):
    server = toy(port, f"--certificate {certificate}")
    assert "is ready" in run(tmp_path, *server, f"--ready=https://localhost:{port}/", "--", "true")


def test_a_ready_url_finds_its_server_and_paths_go_in_order():
    servers = servers_of(["a", "b", "c"], [1, 2, 3], ["/one", "/three", "http://localhost:2/two"])
    assert [one.ready for one in servers] == ["/one", "http://localhost:2/two", "/three"]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("--server a --server b --port 1", "one --port for each --server"),
        ("--server a --port 1 --server b --port 1", "cannot both listen"),
        ("--server a --port 1 --server b --port 2 --ready /up", "not clear which server"),
        ("--server a --port 1 --ready health", "must be a path"),
        ("--server a --port 70000", "not in the range"),
        ("--server '' --port 1", "is empty"),
    ],
)
def test_bad_arguments(tmp_path, words, told):
    assert told in run(tmp_path, *shlex.split(words), "--", "true", code=2)


def test_the_command_has_our_input_and_output_to_itself(tmp_path, port):
    command = [*OURS, *toy(port, "--needs-input"), "--", "cat"]
    done = subprocess.run(command, cwd=tmp_path, input=b"typed", capture_output=True, timeout=60)
    assert (done.returncode, done.stdout) == (0, b"typed")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_ends_everything(tmp_path, port, name):
    number = getattr(signal, name)
    command = [*OURS, *toy(port, "--nameless"), "--", *WAITS]
    # A shell's background job, or nohup, hands its children these signals as ignored.
    with subprocess.Popen(
        command, cwd=tmp_path, start_new_session=True, preexec_fn=lambda: signal.signal(1, signal.SIG_DFL)
    ) as ours:
        until((tmp_path / "started").exists)
        ours.send_signal(number)
    if name == "SIGKILL":
        until(lambda: not survivors(tmp_path))
    assert (ours.returncode, survivors(tmp_path)) == (-9 if name == "SIGKILL" else 128 + number, [])


def test_a_signal_during_the_start_too(tmp_path, port):
    command = [*OURS, "--server", shlex.join(WAITS), "--port", str(port), "--", "touch", "ran"]
    with subprocess.Popen(command, cwd=tmp_path) as ours:
        until((tmp_path / "started").exists)
        ours.terminate()
    assert (ours.returncode, survivors(tmp_path), (tmp_path / "ran").exists()) == (143, [], False)


def test_on_a_terminal_the_command_reads_it_and_hears_ctrl_c_once_while_its_server_lives(tmp_path, port):
    script = (
        "import signal, socket, time\n"
        "heard = []; signal.signal(2, lambda *_: heard.append(1))\n"
        "line = open('/dev/tty').readline().strip(); open('started', 'w')\n"
        "while not heard: time.sleep(0.02)\n"
        f"time.sleep(0.5); socket.create_connection(('127.0.0.1', {port}))\n"
        "open('seen', 'w').write(f'{line} {len(heard)}')"
    )
    keyboard, terminal = pty.openpty()
    command = [*OURS, *toy(port), "--grace=30", "--", sys.executable, "-c", script]
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=lambda: os.login_tty(terminal)) as ours:
        os.write(keyboard, b"typed\n")
        until((tmp_path / "started").exists)
        os.write(keyboard, b"\x03")
    os.close(keyboard)
    os.close(terminal)
    assert (ours.returncode, (tmp_path / "seen").read_text(), survivors(tmp_path)) == (130, "typed 1", [])


def test_our_own_runner_finds_the_servers_of_a_nested_run_that_had_no_chance_to_end_them(tmp_path, port):
    kills = (
        "import os, psutil; ours = psutil.Process(os.getppid())\n"
        "[one.kill() for one in ours.children() if one.cmdline()[-1].endswith('.keeper')]; ours.kill()"
    )
    command = [*OURS, *toy(port, "--daemon"), "--", sys.executable, "-c", kills]
    assert processes.run(command, str(tmp_path), os.environ, 60).code == -9
    assert survivors(tmp_path) == []
