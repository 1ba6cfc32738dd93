#include "tests/import/old_database.h"
#include "tests/support/catch.h"
#include "tests/support/drawing.h"

namespace sluice::testing {
namespace {

Part delegate(const std::string& id, const std::string& bean, const std::string& body = "") {
    return node("serviceTask", id, async + " flowable:delegateExpression='${" + bean + "}'", body);
}

/// An application with names of its own, whose step `solve` calls back.
class OldApplication : public OldDatabase {
public:
    explicit OldApplication(Product product) : OldDatabase(product) {
        deploy(
            line({delegate("solve", "universalDelegate",
                           extensions(R"(<flowable:executeConfig>{"executeType": "HPC"}</flowable:executeConfig>)")),
                  node("receiveTask", "solve_wait"), delegate("solve_check", "asyncResultCheckDelegate"), "review"}));
        run("create table async_task_record (asyncTaskId varchar(64), process_instance_id varchar(64),"
            " execution_id varchar(64), receive_task_id text, status integer, create_time timestamp null)");
        run("create table node_params (runId bigint, nodeId text, processDefinitionId text, paramJson text,"
            " updateTime timestamp null)");
        run("create table simulation_local_job (async_task_id varchar(64), workstation text)");
        options.names = {{"async_task_record.callback_node_id", "receive_task_id"},
                         {"process_node_param", "node_params"}};
        options.statuses = {{"FAILED", "2"}};
        options.handlers.mapped["HpcHandler"] = to_text(Json{{"executor", "http"}, {"url", hpc.url()}});
    }

    void add_record(const std::string& token, int status, const std::string& time = noon) const {
        add("async_task_record", {{"asyncTaskId", token},
                                  {"process_instance_id", "i"},
                                  {"execution_id", "i-t"},
                                  {"receive_task_id", "solve_wait"},
                                  {"status", status},
                                  {"create_time", time}});
    }
    void add_job(const std::string& table, const std::string& node) const {
        add(table, {{"id_", "j"},
                    {"type_", "message"},
                    {"handler_type_", "async-continuation"},
                    {"retries_", 3},
                    {"execution_id_", "i-t"},
                    {"process_instance_id_", "i"},
                    {"proc_def_id_", "p:1"},
                    {"element_id_", node},
                    {"exception_msg_", "It failed"}});
    }
    [[nodiscard]] std::unique_ptr<TestServer> serve() const {
        return cut_over([&](cli::Settings& settings) { settings.handlers = options.handlers; });
    }

    MockService hpc;
};

std::string call_back(TestServer& server, const std::string& token) {
    return server.post("/process/asyncCallback", {{"asyncTaskId", token}, {"status", "SUCCESS"}})["data"]["outcome"];
}

TEST_CASE("A job that was submitted under Flowable finishes on Sluice with its old token", "[import]") {
    OldApplication old(GENERATE(Product::PostgreSQL, Product::MariaDB));
    old.add_running("i", "solve_wait", "receiveTask");
    old.add_variable("i", "runId", "long", {{"long_", 42}});
    old.add_record("abandoned", 0, "2024-03-05 09:00:00");
    old.add_record("failed", 2, "2024-03-05 10:00:00");
    old.add_record("awaited", 0);
    old.add("simulation_local_job", {{"async_task_id", "failed"}, {"workstation", "ws7"}});
    const auto server = old.serve();
    CHECK(server->get("/api/v1/instances/42")["nodes"][0]["status"] == "WAITING_CALLBACK");
    CHECK(old.target.select("select attempt || status || extra_json from simulation_local_job") ==
          R"(2FAILED{"workstation":"ws7"})");

    CHECK(call_back(*server, "abandoned") == "stale");
    CHECK(call_back(*server, "awaited") == "accepted");
    server->run_jobs();
    server->complete("i", "review");
    CHECK(old.target.select("select runId || status from simulation_run") == "42SUCCESS");
    CHECK(old.hpc.requests().empty());
}

TEST_CASE("A step that had failed, or was not yet submitted, is submitted with its latest parameters", "[import]") {
    OldApplication old(Product::PostgreSQL);
    const bool failed = GENERATE(false, true);
    old.add_running("i", failed ? "solve_check" : "solve", "serviceTask");
    old.add_job(failed ? "act_ru_deadletter_job" : "act_ru_job", failed ? "solve_check" : "solve");
    if (failed) old.add_record("failed", 2);
    old.add_variable("i", "runId", "string", {{"text_", "42"}});
    old.run(
        "insert into node_params values (42, 'solve', 'p:1', '{\"load\": 2}', '2024-02-02'),"
        " (42, 'solve', 'p:1', '{\"load\": 1}', '2024-01-01'), (43, 'solve', 'p:1', null, null)");
    const auto server = old.serve();
    if (failed) server->post("/api/v1/instances/42/nodes/solve/retry");
    server->run_jobs();

    REQUIRE(old.hpc.requests().size() == 1);
    const Json work = parse_json(old.hpc.requests().front().body);
    CHECK(work["params"]["load"] == 2);
    CHECK(call_back(*server, work["asyncTaskId"]) == "accepted");
    CHECK(old.target.select("select runId || status from simulation_run") == "42RUNNING 43INIT");
}

TEST_CASE("A column of the application that is not found is asked for by name", "[import]") {
    OldApplication old(Product::PostgreSQL);
    old.options.names.erase("async_task_record.callback_node_id");
    CHECK_THROWS_WITH(old.import(), has_text("--name async_task_record.callback_node_id=COLUMN"));
    old.options.names["async_task_record"] = "";
    CHECK(old.import().committed);
}

}  // namespace
}  // namespace sluice::testing
