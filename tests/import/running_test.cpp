#include "tests/import/old_instance.h"
#include "tests/support/catch.h"
#include "tests/support/drawing.h"

namespace sluice::testing {
namespace {

const Json inactive{{"is_active_", false}};

void rewind_to(TestServer& server, const std::string& target) {
    server.post("/api/v1/instances/i/rewind", {{"target", target}});
}

std::string rewind_targets(TestServer& server) {
    return column(server.get("/api/v1/instances/i/rewind-targets")["targets"], "id");
}

std::string notices_of(OldInstance& old) {
    old.options.dry_run = true;
    const importer::Report report = old.import();
    old.options.dry_run = false;
    std::string texts;
    for (const auto& [text, roots] : report.notices.by_text()) texts += text + "\n";
    for (const auto& [text, roots] : report.blocked.by_text()) texts += "Blocked: " + text + "\n";
    return texts;
}

/// Its job or its answer is still to come.
void reach(OldInstance& old, const std::string& node) {
    old.went("t", fmt::format("start start>{0} {0}...", node));
    old.stands("t", node);
}

TEST_CASE("An imported token that is parked at a join counts there, also after a rewind", "[import][running]") {
    OldInstance old(line({"a", branches("parallel", {"b", sequence({"c", "d"})}), "e"}));
    old.went("t", "start start>a a a>fork fork fork>b");
    old.went("u", "fork>c");
    old.went("t", "b b>join join");
    old.stands("t", "join", inactive);
    old.went("u", "c c>d");
    old.works("u", "d");
    const auto server = old.cut_over();

    SECTION("as it stands") { server->complete("i", "d"); }
    SECTION("back within the other branch") {
        rewind_to(*server, "c");
        server->complete("i", "c d");
    }
    SECTION("back within its own branch") {
        rewind_to(*server, "b");
        server->complete("i", "d");
        CHECK(server->open_tasks("i") == "b");
        server->complete("i", "b");
    }
    SECTION("back before the fork") {
        rewind_to(*server, "a");
        server->complete("i", "a c d b");
    }
    server->complete("i", "e");
    CHECK(server->has_ended("i"));
}

TEST_CASE("A join that fired under Flowable waits only for the branch that a rewind repeats", "[import][running]") {
    OldInstance old(line({branches("parallel", {"b", "c"}), "e"}));
    SECTION("with the flows recorded") {
        old.went("t", "start start>fork fork fork>b");
        old.went("u", "fork>c c c>join join");
        old.went("t", "b b>join join join>e");
    }
    SECTION("from a version that recorded none") {
        old.went("t", "start fork b");
        old.went("u", "c join");
        old.went("t", "join");
    }
    old.works("t", "e");
    const auto server = old.cut_over();

    rewind_to(*server, "c");
    CHECK(server->open_tasks("i") == "c");
    server->complete("i", "c e");
    CHECK(server->has_ended("i"));
}

TEST_CASE("What a move back had undone under Flowable is no rewind target", "[import][running]") {
    OldInstance old(line({"a", "b", "c", "d"}));
    old.went("t", "start start>a a a>b b b>c c c>d");
    SECTION("from a task") { old.went("t", "d", "Change activity to b"); }
    SECTION("from a step whose job had failed, which has no activity") {}
    old.works("u", "b");
    const auto server = old.cut_over();

    CHECK(rewind_targets(*server) == "a b");
    rewind_to(*server, "a");
    CHECK(server->open_tasks("i") == "a");
}

TEST_CASE("An instance whose path has a gap runs on, and is not rewound across the gap", "[import][running]") {
    OldInstance old(line({"a", "b", "c", "d"}));
    old.went("t", "start start>a a a>gone gone gone>c");
    old.works("t", "c");
    CHECK(notices_of(old).find("do not show the whole path") != std::string::npos);
    const auto server = old.cut_over();

    CHECK(rewind_targets(*server) == "c");
    server->complete("i", "c");
    rewind_to(*server, "c");
    server->complete("i", "c d");
    CHECK(server->has_ended("i"));
}

TEST_CASE("A parallel multi-instance activity gets the counts that Flowable does not store", "[import][running]") {
    OldInstance old(line({node("userTask", "m", "", times(3, false, "${nrOfCompletedInstances == 2}")), "after"}));
    old.went("t", "start start>m");
    old.stands("loop", "m", {{"is_active_", false}, {"is_mi_root_", true}});
    old.went("r0", "m");
    old.stands("r0", "m", {{"parent_id_", "loop"}, {"is_active_", false}});
    for (const char* round : {"r1", "r2"}) old.works(round, "m", {{"parent_id_", "loop"}});
    old.add_job("act_ru_job", "r0", "parallel-multi-instance-complete");
    old.add_local("loop", "nrOfInstances", {{"type_", "integer"}, {"long_", 3}});
    const auto count = [&](const char* name, const char* which) {
        old.add_local("loop", name,
                      {{"type_", "bpmnParallelMultiInstanceCompleted"}, {"text_", "loop"}, {"text2_", which}});
    };
    count("nrOfCompletedInstances", "completed");
    count("nrOfActiveInstances", "active");
    const auto server = old.cut_over();

    CHECK(server->jobs("i").empty());
    CHECK(server->get("runtime/executions/loop/variables/nrOfActiveInstances")["value"] == 2);
    server->complete("i", "m");
    CHECK(server->open_tasks("i") == "after");
}

TEST_CASE("Work that Flowable had accepted and left to a job is done after the import", "[import][running]") {
    const bool by_worker = GENERATE(true, false);
    const std::string worker = "flowable:type='external-worker' flowable:topic='t'";
    OldInstance old(line({by_worker ? node("serviceTask", "w", worker) : node("receiveTask", "w"), "after"}));
    reach(old, "w");
    const Json locked{{"lock_owner_", "a node that is gone"}, {"lock_exp_time_", "2037-01-01 00:00:00"}};
    old.add_job("act_ru_job", "t", by_worker ? "external-worker-complete" : "async-trigger", locked);
    if (!by_worker) old.add_job("act_ru_job", "t", "set-async-variables", {{"id_", "a"}});
    old.add_local("t", "result",
                  {{"type_", "integer"},
                   {"long_", 7},
                   {"execution_id_", nullptr},
                   {"proc_inst_id_", nullptr},
                   {"scope_id_", "i"},
                   {"sub_scope_id_", "t"},
                   {"scope_type_", by_worker ? "bpmnExternalWorker" : "bpmnAsyncVariables"}});
    const auto server = old.cut_over();

    CHECK(old.target.select("select count(*) from act_ru_job where lock_owner_ is not null") == "0");
    server->run_jobs();
    CHECK(server->open_tasks("i") == "after");
    CHECK(server->variables("i")["result"] == 7);
}

TEST_CASE("An asynchronous signal that Flowable had sent reaches its subscriber", "[import][running]") {
    const std::string definition = "<signalEventDefinition flowable:signalExpression='go'/>";
    OldInstance old(line({node("intermediateCatchEvent", "s", "", definition), "after"}));
    reach(old, "s");
    old.add("act_ru_event_subscr", {{"id_", "waits"},
                                    {"event_type_", "signal"},
                                    {"event_name_", "go"},
                                    {"execution_id_", "t"},
                                    {"proc_inst_id_", "i"},
                                    {"activity_id_", "s"}});
    old.add(
        "act_ru_job",
        {{"id_", "j"}, {"type_", "message"}, {"handler_type_", "event"}, {"handler_cfg_", "waits"}, {"retries_", 3}});
    const auto server = old.cut_over();

    server->run_jobs();
    CHECK(server->open_tasks("i") == "after");
}

TEST_CASE("An imported cron timer keeps the wall clock that Flowable ran on", "[import][running]") {
    OldInstance old(line({"a"}) + boundary("a", timer("timeCycle", "0 0 9 * * ?"), "remind", false));
    old.options.source.zone_name = "Asia/Shanghai";
    old.went("t", "start start>a");
    old.works("t", "a");
    old.stands("b", "remindevent", {{"parent_id_", "t"}});
    old.add_job(
        "act_ru_timer_job", "b", "trigger-timer",
        {{"type_", "timer"}, {"element_id_", "remindevent"}, {"handler_cfg_", "remindevent"}, {"duedate_", old.noon}});
    old.run("alter table ACT_RU_TIMER_JOB add column if not exists REPEAT_ text");
    old.run("update ACT_RU_TIMER_JOB set REPEAT_ = '0 0 9 * * ?'");
    const auto server = old.cut_over();

    server->fire("i", "remindevent");
    CHECK(server->open_tasks("i") == "a remind");
    CHECK(old.target.select("select duedate_::time from act_ru_timer_job") == "01:00:00");
}

TEST_CASE("A dry run names what running work cannot keep", "[import][running]") {
    OldInstance old(line({node("receiveTask", "w")}));
    reach(old, "w");

    SECTION("a job of another handler") {
        old.add_job("act_ru_job", "t", "my-own");
        CHECK(notices_of(old).find("cannot run a job of the type 'my-own'") != std::string::npos);
        CHECK(old.cut_over()->jobs("i", "deadletter-jobs").size() == 1);
    }
    SECTION("a token on an element that the model lacks") {
        old.stands("u", "nowhere");
        CHECK(notices_of(old).find("Blocked: A token is at 'nowhere'") != std::string::npos);
    }
    SECTION("a token with no parent") {
        old.stands("u", "w", {{"parent_id_", "gone"}});
        CHECK(notices_of(old).find("Blocked: An execution has lost its parent") != std::string::npos);
    }
}

}  // namespace
}  // namespace sluice::testing
