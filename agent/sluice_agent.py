"""Runs one user's localApp steps of a Sluice server on this workstation. Needs Python 3.8 or later, and nothing else.

    python sluice_agent.py [SETTINGS]

SETTINGS is sluice_agent.ini beside this file, unless another is named:

    [sluice]
    url = https://flow.example.com
    token = a token from POST /api/v1/tokens

    [applications]
    mesh = "C:\\Program Files\\Mesher\\mesher.exe" --from {input} --to {output}
"""

from __future__ import annotations

import argparse
import base64
import codecs
import configparser
import hashlib
import http.client
import json
import logging
import os
import shlex
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
import urllib.parse
import uuid
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, Callable, Iterator, TypeVar

BLOCK_BYTES = 1 << 20
NETWORK_TIMEOUT_SECONDS = 300  # The server answers an upload only when the file is on its disk.
LOOK_SECONDS = 0.2
LOG_TAIL_BYTES = 2000
LONGEST_RESULT_BYTES = 1 << 20
SECONDS_A_DAY = 24 * 60 * 60
# Refusals that asking again cannot change. A failed sign-in is not among them: the settings can be mended.
FINAL_STATUSES = {400, 404, 409, 413}
DEFAULTS = {
    "url": "",
    "user": "",
    "password": "",
    "token": "",
    "folder": "sluice-work",
    "parallel": "1",
    "poll_seconds": "3",
    "keep_days": "7",
}
SECRET_VARIABLES = ("SLUICE_PASSWORD", "SLUICE_TOKEN")

T = TypeVar("T")
log = logging.getLogger("sluice")


class ServerError(Exception):
    """A refusal that may pass, or an answer from a proxy that cannot reach the server."""


class StepError(Exception):
    """The step cannot succeed."""


class StaleError(Exception):
    """The server no longer waits for the step."""


PASSING_ERRORS = (OSError, http.client.HTTPException, json.JSONDecodeError, ServerError)


def decode(content: bytes) -> str:
    """Reads text as Notepad and console programs write it: UTF-8, UTF-16 or the local code page."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("mbcs" if sys.platform == "win32" else "gb18030", "replace")


def split_command(line: str) -> list[str]:
    """Splits at spaces outside double quotes. A backslash is an ordinary character."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split = True
    words.quotes, words.escape, words.commenters = '"', "", ""
    return list(words)


@dataclass(frozen=True)
class Settings:
    url: str
    authorization: str
    folder: Path
    parallel: int
    poll_seconds: float
    keep_days: float
    applications: dict[str, list[str]]


def read_settings(path: Path) -> Settings:
    parser = configparser.ConfigParser(interpolation=None, delimiters=("=",))
    parser.optionxform = str  # type: ignore[assignment,method-assign]
    parser.read_dict({"sluice": DEFAULTS, "applications": {}})
    parser.read_string("\n".join(decode(path.read_bytes()).splitlines()), str(path))
    own = parser["sluice"]
    unknown = sorted(set(own) - set(DEFAULTS))
    if unknown:
        raise ValueError(f"[sluice] has no setting '{unknown[0]}'")
    if not own["url"].startswith(("http://", "https://")):
        raise ValueError("[sluice] needs a url that starts with http:// or https://")
    applications = {name: split_command(line) for name, line in parser["applications"].items()}
    if not applications or not all(applications.values()):
        raise ValueError("[applications] needs lines of the form: name = program arguments")
    return Settings(
        url=own["url"].rstrip("/"),
        authorization=authorization_of(own),
        folder=(path.parent / own["folder"]).resolve(),
        parallel=int(own["parallel"]),
        poll_seconds=float(own["poll_seconds"]),
        keep_days=float(own["keep_days"]),
        applications=applications,
    )


def authorization_of(own: configparser.SectionProxy) -> str:
    token = own["token"] or os.environ.get("SLUICE_TOKEN")
    password = own["password"] or os.environ.get("SLUICE_PASSWORD")
    if token:
        return f"Bearer {token}"
    if not own["user"] or not password:
        raise ValueError("[sluice] needs a token, or a user and a password")
    return "Basic " + base64.b64encode(f"{own['user']}:{password}".encode()).decode()


class Server:
    """Sluice's own API. It follows no redirect, so the credentials go nowhere else."""

    def __init__(self, settings: Settings) -> None:
        self.url = urllib.parse.urlsplit(settings.url)
        self.authorization = settings.authorization

    @contextmanager
    def exchange(
        self, method: str, path: str, body: bytes | BinaryIO | None = None
    ) -> Iterator[http.client.HTTPResponse]:
        kind = http.client.HTTPSConnection if self.url.scheme == "https" else http.client.HTTPConnection
        with closing(kind(self.url.netloc, timeout=NETWORK_TIMEOUT_SECONDS, blocksize=BLOCK_BYTES)) as connection:
            content_type = "application/json" if isinstance(body, bytes) else "application/octet-stream"
            headers = {"Authorization": self.authorization, "Content-Type": content_type}
            connection.request(method, f"{self.url.path}/api/v1/{path}", body, headers)
            response = connection.getresponse()
            if response.status >= 300:
                own = response.getheader("Content-Type") == "application/problem+json"
                cause = f"{json.loads(response.read())['detail'] if own else response.reason} (HTTP {response.status})"
                raise StepError(cause) if own and response.status in FINAL_STATUSES else ServerError(cause)
            yield response

    def call(self, method: str, path: str, body: object = None) -> Any:
        with self.exchange(method, path, None if body is None else json.dumps(body).encode()) as response:
            return json.loads(response.read())

    def download(self, path: str, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        with self.exchange("GET", path) as response, target.open("wb") as file:
            shutil.copyfileobj(response, file, BLOCK_BYTES)
            if response.length:
                raise ConnectionError(f"the download of {target.name} broke off")

    def upload(self, path: str, source: Path) -> None:
        with source.open("rb") as file, self.exchange("PUT", path, file) as response:
            response.read()


def save(path: Path, content: object) -> None:
    """Writes JSON so that a crash leaves all of it or none."""
    draft = path.with_suffix(".draft")
    with draft.open("w", encoding="utf-8") as file:
        json.dump(content, file)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def load(path: Path) -> Any:
    return json.loads(path.read_bytes())


def try_lock(path: Path) -> sqlite3.Connection | None:
    """A lock that ends with its process. SQLite has the only one in the standard library that works everywhere."""
    connection = sqlite3.connect(str(path), timeout=LOOK_SECONDS, isolation_level=None)
    try:
        connection.execute("begin exclusive")
    except sqlite3.OperationalError:
        connection.close()
        return None
    return connection


def start_group(command: list[str], **options: Any) -> subprocess.Popen[bytes]:
    """Starts a program that Ctrl+C in the agent's window does not reach."""
    if sys.platform == "win32":
        return subprocess.Popen(command, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP, **options)
    else:
        return subprocess.Popen(command, start_new_session=True, **options)


def kill_group(program: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(program.pid)], capture_output=True, check=False)
    else:
        os.killpg(program.pid, signal.SIGKILL)
    program.wait()


class StepFolder:
    """All that is known of one step. The files that exist say how far it has come."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.input = path / "input"
        self.output = path / "output"
        self.log = path / "log.txt"
        self.request = path / "request.json"  # What the program is told.
        self.result = path / "result.json"  # What the program may answer.
        self.step = path / "step.json"  # The step has been taken.
        self.command = path / "command.json"  # Its inputs are here.
        self.started = path / "started.json"  # Its program has been started, and never will be again.
        self.stop = path / "stop.json"  # Its program must be killed.
        self.outcome = path / "outcome.json"  # Its callback is waiting to be sent.
        self.done = path / "done.json"  # Nothing is left to do.


def failure(message: str) -> dict[str, Any]:
    return {"status": "FAILED", "message": message}


def supervise(folder: StepFolder) -> None:
    """Runs the program and records its outcome. This is a process of its own, so the agent may stop meanwhile."""
    lock = None
    while lock is None and folder.command.exists() and not folder.outcome.exists():
        lock = try_lock(folder.path / "supervisor.lock")
    if lock is None or folder.outcome.exists():
        return
    if folder.started.exists() or folder.stop.exists():
        save(folder.outcome, failure(f"The program was interrupted, perhaps by a restart of {socket.gethostname()}"))
        return
    save(folder.started, time.time())
    try:
        outcome = outcome_of(folder, run_program(folder))
    except OSError as error:
        outcome = failure(f"Cannot run the program on {socket.gethostname()}: {error}")
    save(folder.outcome, outcome)


def run_program(folder: StepFolder) -> int:
    environment = {name: value for name, value in os.environ.items() if name not in SECRET_VARIABLES}
    environment.update(
        SLUICE_INPUT_DIR=str(folder.input),
        SLUICE_OUTPUT_DIR=str(folder.output),
        SLUICE_REQUEST_FILE=str(folder.request),
        SLUICE_RESULT_FILE=str(folder.result),
    )
    with folder.request.open("rb") as request, folder.log.open("wb") as output:
        program = start_group(
            load(folder.command), cwd=folder.output, env=environment, stdin=request, stdout=output, stderr=output
        )
    while program.poll() is None:
        if folder.stop.exists():
            kill_group(program)
        time.sleep(LOOK_SECONDS)
    return program.returncode


def outcome_of(folder: StepFolder, exit_code: int) -> dict[str, Any]:
    outcome: dict[str, Any] = {"status": "SUCCESS", "message": f"Finished on {socket.gethostname()}"}
    if exit_code != 0:
        with folder.log.open("rb") as file:
            start = file.seek(max(0, folder.log.stat().st_size - LOG_TAIL_BYTES))
            tail = file.read()
        whole_lines = tail.split(b"\n", 1)[-1] if start > 0 else tail
        outcome = failure(f"The program exited with status {exit_code}. {decode(whole_lines).strip()}".strip())
    if folder.result.exists():
        if folder.result.stat().st_size > LONGEST_RESULT_BYTES:
            return failure(f"The result file has more than {LONGEST_RESULT_BYTES} bytes; write an output instead")
        outcome["resultJson"] = decode(folder.result.read_bytes())
    return {**outcome, "details": {"host": socket.gethostname(), "exitCode": exit_code}}


class Step:
    """Takes one step from wherever its folder says that it is to its acknowledged callback."""

    def __init__(self, settings: Settings, folder: StepFolder) -> None:
        self.settings = settings
        self.server = Server(settings)
        self.folder = folder
        self.step = load(folder.step)
        self.name = f"{self.step['nodeId']} of run {self.step['runId']}"
        self.reporting = threading.Event()

    def work(self) -> None:
        log.info("%s: working in %s", self.name, self.folder.path)
        threading.Thread(target=self.beat, daemon=True).start()
        delivered = False
        try:
            delivered = self.report(self.produce())
        except StaleError:
            log.info("%s: the server no longer waits for it", self.name)
        finally:
            self.reporting.set()
        save(self.folder.done, time.time())
        shutil.rmtree(self.folder.input, ignore_errors=True)
        if delivered:
            shutil.rmtree(self.folder.output, ignore_errors=True)

    def produce(self) -> dict[str, Any]:
        try:
            if not self.folder.command.exists():
                self.prepare()
            outcome = self.await_outcome()
            self.send_files()
        except StepError as error:
            return failure(str(error))
        return outcome

    def address(self, tail: str) -> str:
        """The token ties each request to this attempt, so that a late upload cannot reach a newer one."""
        instance, node = (urllib.parse.quote(self.step[key], safe="") for key in ("processInstanceId", "nodeId"))
        return f"instances/{instance}/nodes/{node}/{tail}?asyncTaskId={self.step['asyncTaskId']}"

    def insist(self, action: Callable[..., T], *arguments: object) -> T:
        while not self.folder.stop.exists():
            try:
                return action(*arguments)
            except PASSING_ERRORS as error:
                log.warning("%s: %s; trying again", self.name, error)
            time.sleep(self.settings.poll_seconds)
        raise StaleError

    def prepare(self) -> None:
        folder = self.folder
        command = self.settings.applications.get(self.step["application"])
        if command is None:
            raise StepError(f"{socket.gethostname()} has no application '{self.step['application']}'")
        folder.input.mkdir(exist_ok=True)
        folder.output.mkdir(exist_ok=True)
        for item in self.insist(self.server.call, "GET", self.address("files/input"))["files"]:
            source = self.address(f"files/input/{item['encodedName']}")
            self.insist(self.server.download, source, self.input_path(item["name"]))
        told = {key: self.step[key] for key in ("processInstanceId", "runId", "nodeId", "attempt", "params")}
        save(folder.request, {**told, "inputDir": str(folder.input), "outputDir": str(folder.output)})
        for name, path in (("{input}", folder.input), ("{output}", folder.output), ("{request}", folder.request)):
            command = [word.replace(name, str(path)) for word in command]
        save(folder.command, command)

    def input_path(self, name: str) -> Path:
        forbidden = set('\\:*?"<>|' if sys.platform == "win32" else "")
        path = self.folder.input / name
        if forbidden & set(name) or self.folder.input not in path.resolve().parents:
            raise StepError(f"The input '{name}' cannot be saved under that name on {socket.gethostname()}")
        return path

    def await_outcome(self) -> dict[str, Any]:
        if not self.folder.outcome.exists():
            command = [sys.executable, str(Path(__file__).resolve()), "--supervise", str(self.folder.path)]
            nothing = subprocess.DEVNULL
            start_group(command, stdin=nothing, stdout=nothing, stderr=nothing).wait()
        if not self.folder.outcome.exists():
            raise StepError(f"The program was interrupted on {socket.gethostname()}")
        outcome: dict[str, Any] = load(self.folder.outcome)
        return outcome

    def send_files(self) -> None:
        if self.folder.log.exists():
            self.insist(self.upload, "log", self.folder.log)
        for parent, _, names in os.walk(self.folder.output):
            for path in (Path(parent, name) for name in names):
                name = os.fsencode(path.relative_to(self.folder.output).as_posix())
                self.insist(self.upload, f"files/output/{urllib.parse.quote(name)}", path)

    def upload(self, tail: str, path: Path) -> None:
        if path.is_file() and not path.is_symlink():
            self.server.upload(self.address(tail), path)

    def call_back(self, fields: dict[str, Any]) -> str:
        try:
            answer = self.server.call(
                "POST", "local-steps/callback", {**fields, "asyncTaskId": self.step["asyncTaskId"]}
            )
        except StepError as error:
            return f"refused: {error}"
        return str(answer["outcome"])

    def report(self, outcome: dict[str, Any]) -> bool:
        """Returns whether the server has taken the step as a success."""
        self.reporting.set()
        answer = self.insist(self.call_back, outcome)
        log.info("%s: %s, %s. %s", self.name, outcome["status"], answer, outcome["message"])
        return answer == "accepted" and outcome["status"] == "SUCCESS"

    def beat(self) -> None:
        running = {"status": "RUNNING", "message": f"Running on {socket.gethostname()}"}
        while not self.reporting.is_set():
            with suppress(*PASSING_ERRORS):
                if self.call_back(running) != "accepted" and not self.reporting.is_set():
                    save(self.folder.stop, time.time())
                    return
            self.reporting.wait(self.settings.poll_seconds)


class Agent:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.server = Server(settings)
        self.workers: dict[Path, threading.Thread] = {}
        identity = settings.folder / "identity.json"
        if not identity.exists():
            save(identity, uuid.uuid4().hex)
        # With the host's name in it, a folder that is copied to another workstation becomes another agent.
        self.name = f"{socket.gethostname()}/{load(identity)}"

    def serve(self) -> None:
        complaint = ""
        while True:
            try:
                self.claim()
                complaint = ""
            except (*PASSING_ERRORS, StepError) as error:
                if str(error) != complaint:
                    log.warning("Cannot ask %s for steps: %s; trying again", self.settings.url, error)
                complaint = str(error)
            self.workers = {path: worker for path, worker in self.workers.items() if worker.is_alive()}
            for taken in self.settings.folder.glob("*/step.json"):
                self.attend(StepFolder(taken.parent))
            time.sleep(self.settings.poll_seconds)

    def claim(self) -> None:
        """The answer has every step that this agent holds, so one that got lost costs nothing."""
        wanted = {"agent": self.name, "applications": list(self.settings.applications), "limit": self.settings.parallel}
        for step in self.server.call("POST", "local-steps/claim", wanted)["steps"]:
            folder = StepFolder(self.settings.folder / hashlib.sha256(step["asyncTaskId"].encode()).hexdigest()[:12])
            if not folder.step.exists():
                folder.path.mkdir(mode=0o700, exist_ok=True)
                save(folder.step, step)

    def attend(self, folder: StepFolder) -> None:
        if folder.path in self.workers:
            return
        if not folder.done.exists():
            self.workers[folder.path] = threading.Thread(target=Step(self.settings, folder).work, daemon=True)
            self.workers[folder.path].start()
        elif time.time() - load(folder.done) > self.settings.keep_days * SECONDS_A_DAY:
            shutil.rmtree(folder.path, ignore_errors=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("settings", nargs="?", type=Path, default=Path(__file__).with_suffix(".ini"))
    parser.add_argument("--supervise", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.supervise:
        return supervise(StepFolder(arguments.supervise))

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    try:
        settings = read_settings(arguments.settings)
        settings.folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError, configparser.Error) as error:
        sys.exit(f"{arguments.settings}: {error}")
    lock = try_lock(settings.folder / "agent.lock")
    if lock is None:
        sys.exit(f"Another agent is using {settings.folder}")
    log.info("Waiting for steps of %s from %s", ", ".join(settings.applications), settings.url)
    with closing(lock), suppress(KeyboardInterrupt):
        Agent(settings).serve()


if __name__ == "__main__":
    main()
