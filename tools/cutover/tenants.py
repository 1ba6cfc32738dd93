"""The walker expects a server that holds one walk alone. A tenant for each walk lets them all share one database."""

from typing import Any

from client import Client  # type: ignore[import-not-found]

__all__ = ["Client", "OldTenant", "Row", "Tenant"]

Row = dict[str, Any]

BODIES_WITH_TENANT = (
    "runtime/process-instances",
    "runtime/signals",
    "/external-job-api/acquire/jobs",
    "/external-job-api/unacquire/jobs",
)
# These lists have no filter by tenant, so they are read for each of the tenant's instances.
INSTANCES_BEHIND = {
    "runtime/variable-instances": "runtime/process-instances",
    "history/historic-variable-instances": "history/historic-process-instances",
}


JOB_TABLES = {
    "management/jobs": "ACT_RU_JOB",
    "management/timer-jobs": "ACT_RU_TIMER_JOB",
    "management/suspended-jobs": "ACT_RU_SUSPENDED_JOB",
    "management/deadletter-jobs": "ACT_RU_DEADLETTER_JOB",
}


class Tenant:
    """Stands in for a Client, and sees and touches only what one tenant has."""

    def __init__(self, client: Client, name: str) -> None:
        self._client, self.name = client, name

    def call(self, method: str, path: str, body: Any = None) -> Any:
        return self._client.call(method, path, body | {"tenantId": self.name} if path in BODIES_WITH_TENANT else body)

    def rows(self, path: str) -> list[Row]:
        if path not in INSTANCES_BEHIND:
            return list(self._client.rows(f"{path}?tenantId={self.name}"))
        ids = [instance["id"] for instance in self.rows(INSTANCES_BEHIND[path])]
        return [row for id in ids for row in self._client.rows(f"{path}?processInstanceId={id}")]

    def upload(self, method: str, path: str, name: str, content: bytes) -> Any:
        return self._client.upload(method, path, name, content, {"tenantId": self.name})

    def deploy(self, files: dict[str, bytes]) -> Any:
        return Client.deploy(self, files)


class OldTenant(Tenant):
    """Flowable 6 does not show a job's handler, and 6.7 has no list of variables. This finds both by other calls."""

    def rows(self, path: str) -> list[Row]:
        if path == "runtime/variable-instances":
            holders = [("executions", row["id"], row["id"], None) for row in self.rows("runtime/executions")]
            holders += [("tasks", row["id"], row["executionId"], row["id"]) for row in self.rows("runtime/tasks")]
            return [
                {"executionId": execution, "taskId": task, "variable": variable}
                for kind, id, execution, task in holders
                for variable in self.call("GET", f"runtime/{kind}/{id}/variables?scope=local").json
            ]
        rows = super().rows(path)
        if rows and path in JOB_TABLES:
            table = self._client.rows(f"management/tables/{JOB_TABLES[path]}/data")
            columns = [{name.lower(): value for name, value in row.items()} for row in table]
            handlers = {row["id_"]: row["handler_type_"] for row in columns}
            return [row | {"handlerType": handlers[row["id"]]} for row in rows]
        return rows
