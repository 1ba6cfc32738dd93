"""Recorded walks that stop on one engine and go on on another."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import runs  # type: ignore[import-not-found]
from state import INTERNAL_JOBS, State  # type: ignore[import-not-found]

from cutover import SHARED
from cutover.tenants import Row, Tenant

MODELS = SHARED / "conformance/models"
ACTIVITY_NAME = re.compile(r' activityName="(\\.|[^"\\])*"')
Lines = dict[str, list[str]]


@dataclass
class Cut:
    """A recording, and where it is stopped."""

    case: Row
    tenant: str
    steps_before: int
    # The walker runs Flowable's bookkeeping jobs after every step. A hasty cut leaves the last ones to Sluice.
    hasty: bool

    def expected_after(self, steps: int) -> Lines:
        return {part: lines for step in self.case["steps"][:steps] for part, lines in step["then"].items()}

    def files(self) -> dict[str, bytes]:
        return dict(runs.read(MODELS, self.case["files"]))

    def __str__(self) -> str:
        return f"{self.case['name']}, stopped after step {self.steps_before} in tenant {self.tenant}"


def random_cuts(seed: int, only: str) -> Iterator[Cut]:
    """Each walk that needs no JVM at most once, stopped after a step that leaves something to go on with."""
    recordings = (SHARED / "conformance/walks.jsonl").read_text().splitlines()
    numbered = list(enumerate(map(json.loads, recordings)))
    random.Random(seed).shuffle(numbered)
    for number, case in numbered:
        if case["tag"] == "groovy" or only not in case["name"]:
            continue
        chance = random.Random(f"{seed} {case['name']}")
        cut = Cut(case, f"walk{number}", 0, hasty=chance.random() < 0.5)
        stops = [steps for steps in range(1, len(case["steps"])) if has_work(cut.expected_after(steps))]
        if stops:
            cut.steps_before = chance.choice(stops)
            yield cut


def has_work(state: Lines) -> bool:
    return any(state.get(part) for part in ("instances", "jobs", "subscriptions"))


def differences(expected: Lines, actual: Lines) -> list[str]:
    """What is kept aside for an aggregation belongs to no instance, so no tenant can list it. Its result is compared."""
    return [line for line in runs.differences(expected, actual) if not re.match(r"variables: \w+ +- ", line)]


class Leg(runs.Walk):  # type: ignore[misc]
    """What one engine does of a walk. Its methods return the first difference from the recording, if there is one."""

    def __init__(self, tenant: Tenant, cut: Cut) -> None:
        super().__init__(tenant, cut.files(), set(cut.case["opaque"]), set(cut.case["timed"]))
        self.tenant, self.cut = tenant, cut
        self.has_guessed = False

    def _find(self, rows: list[Row], path: str, **fields: Any) -> Any:
        """Notes when the walker picks at random among rows that look alike, as another leg may pick another."""
        found = super()._find(rows, path, **fields)
        self.has_guessed |= sum(self.state.path(row["executionId"]) == path for row in rows) > 1
        return found

    def look(self) -> Lines:
        self._keys = {row["id"]: row["key"] for row in self.tenant.rows("repository/process-definitions")}
        self.state = State(self.tenant, self._keys, self._opaque, self._timed)
        return dict(self.state.running())

    def walk_to_cut(self) -> list[str]:
        return self._take(range(self.cut.steps_before))

    def stop_at_cut(self) -> list[str]:
        last = self.cut.steps_before - 1
        if found := self._take(range(last)):
            return found
        verb, *arguments = self.cut.case["steps"][last]["do"]
        getattr(self, f"_{verb}")(*arguments)
        if self.cut.hasty and any(map(is_bookkeeping, self.tenant.rows("management/jobs"))):
            return []
        return self.compare_at_cut()

    def compare_at_cut(self) -> list[str]:
        found = differences(self.cut.expected_after(self.cut.steps_before), self.look())
        return found and ["at the cut:", *found]

    def finish(self, of_version_6: bool = False) -> list[str]:
        return (
            self.compare_at_cut()
            or self._take(range(self.cut.steps_before, len(self.cut.case["steps"])))
            or self._compare_history(of_version_6)
        )

    def _compare_history(self, of_version_6: bool) -> list[str]:
        both: list[Lines] = [self.cut.case["history"], self.state.history()]
        if of_version_6:
            # It stores an activity's name as drawn, without evaluating it.
            both = [{part: [ACTIVITY_NAME.sub("", line) for line in side[part]] for part in side} for side in both]
        return differences(*both)

    def _take(self, indexes: range) -> list[str]:
        for index in indexes:
            action: list[Any] = self.cut.case["steps"][index]["do"]
            if found := differences(self.cut.expected_after(index + 1), self.step(action)):
                refusal = [] if self.last_reply.ok else [self.last_reply.content[:300].decode(errors="replace")]
                return [f"after step {index + 1}, {json.dumps(action)}:", *refusal, *found]
        return []


def is_bookkeeping(job: Row) -> bool:
    return bool(job["handlerType"].startswith(INTERNAL_JOBS))
