"""Whether an imported instance rewinds as its twin does, which has taken the same steps on Sluice from its start."""

import json
import random
from typing import Any

from model import Model  # type: ignore[import-not-found]
from runs import MOST_STEPS, ways_on  # type: ignore[import-not-found]

from cutover.walks import Leg, differences


class Rewinds:
    """Compares pairs, and counts how far they came."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self.rewound = self.ended = 0

    def compare(self, imported: Leg, twin: Leg) -> list[str]:
        """Both stand at the cut. Returns their first difference, if there is one."""
        chance = random.Random(f"{self._seed} {twin.cut.case['name']}")
        roots = [root_of(leg) for leg in (imported, twin)]
        if None in roots:
            return []
        found, expected = [plans_of(leg, str(root)) for leg, root in zip((imported, twin), roots, strict=True)]
        if unlike := differences({"rewinds": list(expected.values())}, {"rewinds": list(found.values())}):
            return unlike
        if not expected:
            return []
        target = chance.choice(sorted(expected))
        answers = [rewind(leg, str(root), target).ok for leg, root in zip((imported, twin), roots, strict=True)]
        if answers[0] != answers[1]:
            return [f"only one accepts the rewind to {target}"]
        self.rewound += answers[0]
        unlike = differences(twin.look(), imported.look()) or self._walk_on(imported, twin, chance)
        self.ended += answers[0] and not imported.state.instances
        return [f"rewound to {target}", *unlike] if unlike else []

    @staticmethod
    def _walk_on(imported: Leg, twin: Leg, chance: random.Random) -> list[str]:
        model = Model(list(twin.cut.files().values()))
        for _ in range(2 * MOST_STEPS):
            ways = ways_on(model, twin.state, chance, calm=True)
            if not ways or not twin.state.instances:
                break
            action = chance.choices([action for _, action in ways], [weight for weight, _ in ways])[0]
            # Rows that look alike need not be alike after a rewind, so both must pick the same one.
            states = []
            for leg in (twin, imported):
                random.seed(0)
                states.append(leg.step(action))
            if unlike := differences(*states):
                return [f"after {json.dumps(action)}:", *unlike]
        return []


def root_of(leg: Leg) -> str | None:
    """The outermost instance, if there is just one."""
    roots = [id for id, row in leg.state.executions.items() if not row["parentId"] and not row["superExecutionId"]]
    return str(roots[0]) if len(roots) == 1 else None


def rewind(leg: Leg, instance: str, target: str, dry_run: bool = False) -> Any:
    return leg.tenant.call("POST", f"/api/v1/instances/{instance}/rewind", {"target": target, "dryRun": dry_run})


def plans_of(leg: Leg, instance: str) -> dict[str, str]:
    """What a rewind would do, for each target on offer."""
    targets = leg.tenant.call("GET", f"/api/v1/instances/{instance}/rewind-targets").json["targets"]
    plans = {target["id"]: rewind(leg, instance, target["id"], dry_run=True).json for target in targets}
    return {
        target: f"{target}: {[(part, sorted(nodes)) for part, nodes in plan.items() if isinstance(nodes, list)]}"
        for target, plan in plans.items()
    }
