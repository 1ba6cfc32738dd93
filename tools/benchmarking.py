"""What the benchmarks share: a server of their own, timing, and the report."""

import base64
import contextlib
import http.client
import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

FLOWABLE = "/process-api/"
PATIENCE_SECONDS = 600


class Sluice:
    """A server process, with a connection for each calling thread."""

    def __init__(self, program: str, folder: str, *options: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.folder = folder
        password = secrets.token_hex()
        self.headers = {"Authorization": "Basic " + base64.b64encode(f"admin:{password}".encode()).decode()}
        self.local = threading.local()
        self.process = subprocess.Popen(
            [program, "serve", "--listen", f"127.0.0.1:{self.port}", "--data", folder, "--log-level", "warn", *options],
            env=os.environ | {"SLUICE_ADMIN_PASSWORD": password},
        )

    def is_up(self) -> bool:
        if self.process.poll() is not None:
            sys.exit("Sluice did not start")
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    def call(
        self,
        path: str,
        body: object = None,
        api: str = "/api/v1/",
        headers: dict[str, str] | None = None,
        method: str = "POST",
    ) -> Any:
        if not hasattr(self.local, "connection"):
            self.local.connection = http.client.HTTPConnection("127.0.0.1", self.port)
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        self.local.connection.request(
            "GET" if body is None else method, api + path, content, self.headers | (headers or {})
        )
        response = self.local.connection.getresponse()
        answer = response.read()
        if response.status >= 300:
            sys.exit(f"{path}: {response.status} {answer.decode()}")
        return json.loads(answer or "null")

    def deploy(self, key: str, contents: str) -> None:
        model = f"""<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:sluice="urn:sluice:bpmn"
            xmlns:flowable="http://flowable.org/bpmn" targetNamespace="urn:bench">
          <process id="{key}">{contents}</process></definitions>"""
        part = f'Content-Disposition: form-data; name="file"; filename="{key}.bpmn"\r\n\r\n{model}'
        form = f"--edge\r\n{part}\r\n--edge--\r\n".encode()
        self.call("repository/deployments", form, FLOWABLE, {"Content-Type": "multipart/form-data; boundary=edge"})

    def reconnect(self) -> None:
        self.local = threading.local()

    def resident_megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


@contextlib.contextmanager
def serving(program: str, *options: str) -> Iterator[Sluice]:
    with tempfile.TemporaryDirectory(prefix="sluice-bench-") as folder:
        sluice = Sluice(program, folder, *options)
        try:
            wait_for(sluice.is_up)
            yield sluice
        finally:
            sluice.process.terminate()
            sluice.process.wait()


def deploy_row(sluice: Sluice, key: str, nodes: list[str]) -> None:
    """A process with these nodes, each of which has its id first, in a row between a start and an end."""
    nodes = ['<startEvent id="start"/>', *nodes, '<endEvent id="end"/>']
    ids = [node.split('"')[1] for node in nodes]
    flows = [f'<sequenceFlow sourceRef="{source}" targetRef="{target}"/>' for source, target in zip(ids, ids[1:])]
    sluice.deploy(key, "".join(nodes + flows))


def wait_for(holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        if time.monotonic() > deadline:
            sys.exit(f"Gave up after {PATIENCE_SECONDS} s")
        time.sleep(0.2)


def timed(sluice: Sluice, path: str, body: object = None, **how: Any) -> tuple[float, Any]:
    """Milliseconds, and the answer."""
    start = time.perf_counter()
    answer = sluice.call(path, body, **how)
    return (time.perf_counter() - start) * 1000, answer


def report(name: str, figure: float, unit: str, target: float | None = None) -> bool:
    met = target is None or figure < target
    verdict = "" if target is None else f"  {'under' if met else 'MISSES'} {target:g}"
    print(f"{name:<48}{figure:>9.2f} {unit}{verdict}", flush=True)
    return met
