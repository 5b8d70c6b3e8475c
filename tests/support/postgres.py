"""A throwaway PostgreSQL server, on a socket in a temporary folder and on no port."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from support.required import missing
from support.shell import eventually

PASSWORD = "hunter2-swordfish"


def programs():
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
    if not any(found):
        missing("PostgreSQL's server programs are not installed (apt-get install postgresql)")
    return Path(next(filter(None, found))).resolve().parent


class Server:
    def __init__(self):
        self.bin = programs()
        try:
            import psycopg
        except ImportError:
            missing("the postgres extra is not installed")
        self.psycopg = psycopg
        # Not under pytest's folder: a socket's path is short, and `nobody` must reach it.
        self.folder = Path(tempfile.mkdtemp(prefix="worthwhile-pg-"))
        self.address = f"postgresql://agent:{PASSWORD}@/postgres?host={self.folder}"
        self.owner = {}
        if os.getuid() == 0:  # initdb refuses root.
            nobody = pwd.getpwnam("nobody")
            self.owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        (self.folder / "password").write_text(PASSWORD)
        (self.folder / "password").chmod(0o644)
        options = "-D data -U agent --pwfile=password -A scram-sha-256 -E UTF8 --no-locale -N"
        initdb = self._spawn("initdb", *options.split())
        assert initdb.wait() == 0, (self.folder / "log").read_text()
        self.process = None
        self.start()

    def _spawn(self, program, *arguments):
        with (self.folder / "log").open("a") as log:
            command = [self.bin / program, *arguments]
            return subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log, **self.owner)

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            return self.sql("SELECT 1")
        except self.psycopg.OperationalError:
            return False

    def start(self):
        if self.process is None:
            # The tests crash the server, never the machine, so nothing needs to reach the disk.
            options = ["-D", "data", "-k", self.folder, "-h", "", "-c", "fsync=off"]
            self.process = self._spawn("postgres", *options)
            eventually(self._answers)

    def crash(self):
        if self.process:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()
            self.process = None

    def sql(self, statement, *values):
        with self.psycopg.connect(
            self.address, autocommit=True, options="-c search_path=worthwhile,worthwhile_queue"
        ) as db:
            cursor = db.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else []

    def emptied(self):
        """The address of its database, with nothing in it."""
        self.start()
        self.sql("DROP SCHEMA IF EXISTS worthwhile, worthwhile_queue CASCADE")
        return self.address

    def close(self):
        self.crash()
        shutil.rmtree(self.folder)
