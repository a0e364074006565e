"""A real Dovecot on loopback, with a certificate of its own and any user."""

import getpass
import grp
import imaplib
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from email import message_from_bytes
from email.utils import parsedate_to_datetime
from pathlib import Path

PASSWORD = "only-for-tests"
CONFIG = """\
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
protocols = imap
listen = 127.0.0.1
ssl = yes
ssl_cert = <{home}/cert.pem
ssl_key = <{home}/key.pem
auth_failure_delay = 0
mail_location = maildir:{home}/mail/%u
mail_fsync = never
first_valid_uid = 1
{users}
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={home}/mail/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {plain}
  }}
  inet_listener imaps {{
    port = {tls}
  }}
}}
"""


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [one.getsockname()[1] for one in sockets]
    for one in sockets:
        one.close()
    return ports


class Dovecot:
    def __init__(self, home):
        self.home, self.certificate = home, home / "cert.pem"
        self.plain, self.tls = free_ports(2)

    def session(self, user):
        client = imaplib.IMAP4("127.0.0.1", self.plain, timeout=60)
        client.login(user, PASSWORD)
        return client

    def deliver(self, user, messages, folder="INBOX"):
        """Each arrives when its Date header says."""
        with self.session(user) as client:
            client.create(f'"{folder}"')
            for data in messages:
                sent = parsedate_to_datetime(message_from_bytes(data)["date"])
                assert client.append(f'"{folder}"', None, sent, data)[0] == "OK"

    def flags(self, user):
        with self.session(user) as client:
            client.select(readonly=True)
            return [imaplib.ParseFlags(line) for line in client.fetch("1:*", "(FLAGS)")[1]]

    def logins(self, user):
        """As the server's log has them. A login of our own shows that the log has caught up."""
        mark = f"mark{time.monotonic_ns()}"
        self.session(mark).logout()
        while f"user=<{mark}>" not in (log := (self.home / "log").read_text()):
            time.sleep(0.02)
        return log.count(f"Login: user=<{user}>")

    def source(self, user, owner, **more):
        settings = {"name": user, "kind": "imap", "owner": owner, "host": "127.0.0.1", "port": self.tls}
        return settings | {"login": user, "password_env": "IMAP", "ca_file": str(self.certificate)} | more


@contextmanager
def running_dovecot():
    program = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "These tests need Dovecot 2.3: apt-get install dovecot-imapd"
    # Dovecot keeps no mail as root, and its sockets need a short path.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        server, is_root = Dovecot(Path(folder)), os.geteuid() == 0
        user, group = ("nobody", "nogroup") if is_root else (getpass.getuser(), grp.getgrgid(os.getgid())[0])
        users = (
            f"default_login_user = {user}\ndefault_internal_user = {user}\ndefault_internal_group = {group}"
        )
        server.home.chmod(0o755)
        (server.home / "mail").mkdir()
        shutil.chown(server.home / "mail", user, group)
        subprocess.run(
            "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -keyout key.pem -out cert.pem"
            " -addext subjectAltName=IP:127.0.0.1".split(),
            cwd=folder,
            check=True,
            capture_output=True,
        )
        values = {"users": users * (not is_root), "user": user, "group": group, "password": PASSWORD}
        (server.home / "conf").write_text(CONFIG.format(**vars(server), **values))
        with subprocess.Popen([program, "-F", "-c", server.home / "conf"]) as process:
            try:
                _wait_for(server, process)
                yield server
            finally:
                process.terminate()


def _wait_for(server, process):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        try:
            server.session("first").logout()
            return
        except OSError:
            time.sleep(0.1)
    raise AssertionError("Dovecot did not start.")
