"""The throwaway servers of the cut-over test. Each runs on loopback for as long as its `with` block."""

import contextlib
import getpass
import hashlib
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from cutover import SHARED

LAUNCHER = Path(__file__).parent / "launcher"
RECORDED_VERSION = "7.2.0"
# For each version of Flowable, those of Spring Boot and of the worker API. The latter was not published with 6.8.1.
VERSIONS = {"6.7.2": ("2.6.15", "6.7.2"), "6.8.1": ("2.7.18", "6.8.0"), RECORDED_VERSION: ("3.5.16", "7.2.0")}
PATIENCE_SECONDS = 900


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def listens(port: int) -> bool:
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@contextlib.contextmanager
def running(command: list[str], log: Path, is_ready: Callable[[], bool], **variables: str) -> Iterator[None]:
    if is_ready():
        sys.exit(f"The port for {command[0]} is in use")
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, env=os.environ | variables)
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_ready():
            if process.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"{command[0]} did not start:\n{log.read_text()[-3000:]}")
            time.sleep(0.2)
        yield
    finally:
        process.send_signal(signal.SIGTERM)
        process.wait()


@dataclass
class Database:
    """Flowable's database: how Sluice and Flowable reach it, and the commands that save and restore it."""

    url: str
    jdbc_url: str
    dump: list[str]
    restore: list[str]


@dataclass
class Postgres:
    port: int

    def create(self, name: str) -> Database:
        address = f"postgresql://postgres@127.0.0.1:{self.port}/"
        psql = ["psql", "--quiet", "--output=/dev/null", "--set=ON_ERROR_STOP=1"]
        subprocess.run([*psql, address, "--command", f"create database {name}"], check=True)
        jdbc_url = f"jdbc:postgresql://127.0.0.1:{self.port}/{name}?user=postgres"
        return Database(address + name, jdbc_url, ["pg_dump", "--no-owner", address + name], [*psql, address + name])


@contextlib.contextmanager
def postgres(port: int, scratch: Path) -> Iterator[Postgres]:
    command = [str(SHARED / "reference/postgres"), str(port), "--fsync=off", "--shared_buffers=256MB"]
    probe = ["pg_isready", "--quiet", "--host=127.0.0.1", f"--port={port}"]
    with running(command, scratch / "postgres.log", lambda: subprocess.run(probe).returncode == 0):
        yield Postgres(port)


@contextlib.contextmanager
def mariadb(port: int, scratch: Path) -> Iterator[Database]:
    common = ["--no-defaults", f"--user={getpass.getuser()}", f"--datadir={scratch}/mariadb"]
    subprocess.run(["mariadb-install-db", *common], check=True, capture_output=True)
    server = [
        shutil.which("mariadbd") or "/usr/sbin/mariadbd",
        *common,
        f"--port={port}",
        f"--socket={scratch}/mariadb.socket",
        "--bind-address=127.0.0.1",
        "--skip-grant-tables",
        "--innodb-flush-log-at-trx-commit=0",
    ]
    with running(server, scratch / "mariadb.log", lambda: listens(port)):
        login = ["--no-defaults", "--host=127.0.0.1", f"--port={port}", "--user=root"]
        subprocess.run(["mariadb", *login, "--execute=create database flowable character set utf8"], check=True)
        yield Database(
            f"mysql://root@127.0.0.1:{port}/flowable",
            f"jdbc:mariadb://127.0.0.1:{port}/flowable?user=root&nullDatabaseMeansCurrent=true",
            ["mariadb-dump", *login, "--hex-blob", "flowable"],
            ["mariadb", *login, "flowable"],
        )


def launcher_classpath(version: str) -> str:
    """Builds the launcher for that version of Flowable, unless the user's cache has it."""
    sources = b"".join(file.read_bytes() for file in sorted(LAUNCHER.rglob("*")) if file.is_file())
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    project = cache / "sluice-cutover" / f"{version}-{hashlib.sha256(sources).hexdigest()[:12]}"
    libraries = project / "target/classpath"
    if not libraries.exists():
        shutil.copytree(LAUNCHER, project, dirs_exist_ok=True)
        boot, worker_api = VERSIONS[version]
        versions = [f"-Dflowable.version={version}", f"-Dboot.version={boot}", f"-Dworker-api.version={worker_api}"]
        subprocess.run(["mvn", "-B", "-q", *versions, "compile", "dependency:build-classpath"], cwd=project, check=True)
    return f"{project}/target/classes:{libraries.read_text()}"


@contextlib.contextmanager
def flowable(version: str, port: int, database: Database, scratch: Path) -> Iterator[str]:
    """Yields its URL. The server that made the recordings has one version, and a driver for PostgreSQL alone."""
    address = urlsplit(database.url)
    if version == RECORDED_VERSION and address.scheme == "postgresql":
        command = [str(SHARED / "reference/flowable"), str(port), str(address.port)]
    else:
        command = [
            *("java", "-Duser.timezone=UTC", "-cp", launcher_classpath(version), "launcher.Launcher"),
            "--server.address=127.0.0.1",
            f"--server.port={port}",
            "--server.tomcat.max-keep-alive-requests=-1",
            f"--spring.datasource.url={database.jdbc_url}",
            "--logging.level.root=WARN",
        ]
    command.append("--flowable.async-executor-activate=false")
    # So short a run does not repay the optimising compiler.
    with running(command, scratch / "flowable.log", lambda: listens(port), JDK_JAVA_OPTIONS="-XX:TieredStopAtLevel=1"):
        yield f"http://admin:any@127.0.0.1:{port}"


@contextlib.contextmanager
def sluice(program: Path, database: Database, scratch: Path) -> Iterator[str]:
    """Yields its URL."""
    port, password = free_port(), secrets.token_hex()
    command = [str(program), "serve", f"--listen=127.0.0.1:{port}", "--no-job-executor"]
    command += [f"--database={database.url}", f"--data={scratch}/sluice"]
    with running(command, scratch / "sluice.log", lambda: listens(port), SLUICE_ADMIN_PASSWORD=password):
        yield f"http://admin:{password}@127.0.0.1:{port}"
