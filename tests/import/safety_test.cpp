#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "cli/import.h"
#include "runtime/store/postgres/connection.h"
#include "tests/import/old_database.h"
#include "tests/support/catch.h"
#include "tests/support/drawing.h"

namespace sluice::testing {
namespace {

TEST_CASE("A source that cannot be read as Flowable's is refused with the reason", "[import]") {
    OldDatabase old(GENERATE(Product::PostgreSQL, Product::MariaDB), "6.6.0.0");
    CHECK_THROWS_WITH(old.import(), has_text("version '6.6.0.0', and Sluice reads"));
    old.run("update ACT_GE_PROPERTY set value_ = '8.0.0.0'");
    old.options.source.zone.reset();
    CHECK_THROWS_WITH(old.import(), has_text("--source-timezone"));
    old.options.source.url = old.target.url;
    CHECK_THROWS_WITH(old.import(), has_text("not Flowable's"));
    old.options.source.url = "jdbc:oracle:thin:scott/tiger@db";
    CHECK_THROWS_WITH(old.import(), has_text("postgresql://") && !has_text("tiger"));
    CHECK(old.target_is_untouched());
}

TEST_CASE("Flowable's tables are found in a schema that is named", "[import]") {
    OldDatabase old;
    old.add_ended("1");
    old.run("alter schema public rename to \"Work flow\"");
    CHECK_THROWS_WITH(old.import(), has_text("are in Work flow. Choose with --source-schema"));
    old.options.source.schema = "Work flow";
    CHECK(old.import().tables.at("act_hi_procinst").target == 1);
}

TEST_CASE("A target that is served, has work or is Flowable's is refused", "[import]") {
    OldDatabase old;
    old.deploy(line({"a"}));
    {
        const TestServer server(Executor::Off, [&](cli::Settings& settings) { settings.database = old.target.url; });
        CHECK_THROWS_WITH(old.import(), has_text("Stop it first"));
    }
    REQUIRE(eventually([&] {
        return old.target.select("select count(*) from pg_stat_activity where datname = current_database()") == "1";
    }));
    CHECK(old.import().committed);
    old.options.dry_run = GENERATE(false, true);
    CHECK_THROWS_WITH(old.import(), has_text("already has deployments"));
    old.options.target = old.options.source.url;
    CHECK_THROWS_WITH(old.import(), has_text("holds Flowable's tables"));
}

TEST_CASE("An import leaves the target with the indexes that a server would make", "[import]") {
    const OldDatabase old;
    REQUIRE(old.import().committed);
    const std::string indexes = "select indexdef from pg_indexes where schemaname = 'public'";
    CHECK(old.target.select(indexes) == TestServer().database->select(indexes));
}

TEST_CASE("An import sees one snapshot of a source that goes on changing", "[import]") {
    OldDatabase old(GENERATE(Product::PostgreSQL, Product::MariaDB));
    old.add_ended("before");
    int added = 0;
    old.options.progress = [&](std::string_view, std::int64_t, std::int64_t) {
        old.add_ended(std::to_string(++added));
    };
    REQUIRE(old.import().committed);
    CHECK(added > 0);
    CHECK(old.target.select("select proc_inst_id_ from act_hi_actinst") == "before");
}

TEST_CASE("An import that is killed leaves the target as it was", "[import]") {
    OldDatabase old;
    old.add_ended("1");
    old.run(
        "insert into act_hi_procinst (id_, start_time_, end_time_) select n + 1, now(), now() from generate_series(1, "
        "9000) n");
    // Comments are read after the instances have been written.
    runtime::store::Connection blocker(old.options.source.url, runtime::store::Planning::Search);
    blocker.run_script("begin; lock table act_hi_comment");

    Names arguments{SLUICE_PROGRAM,      "import", "--from", old.options.source.url, "--database", old.target.url,
                    "--source-timezone", "UTC"};
    std::vector<char*> argv;
    for (std::string& argument : arguments) argv.push_back(argument.data());
    argv.push_back(nullptr);
    posix_spawn_file_actions_t quietly;
    posix_spawn_file_actions_init(&quietly);
    posix_spawn_file_actions_addopen(&quietly, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t program = 0;
    REQUIRE(posix_spawn(&program, SLUICE_PROGRAM, &quietly, nullptr, argv.data(), nullptr) == 0);
    posix_spawn_file_actions_destroy(&quietly);
    CHECK(eventually(
        [&] { return !blocker.run(runtime::store::Query("select from pg_locks where not granted")).empty(); }));
    kill(program, SIGKILL);
    waitpid(program, nullptr, 0);
    blocker.run_script("rollback");

    CHECK(old.target_is_untouched());
    CHECK(old.import().tables.at("act_hi_procinst").target == 9001);
}

TEST_CASE("Running work that Sluice cannot take over stops the import, unless it is left behind", "[import]") {
    OldDatabase old;
    old.deploy(line({"a"}) + "<sequenceFlow id='astray' sourceRef='a' targetRef='nowhere'/>");
    old.deploy(line({node("serviceTask", "s", "flowable:class='a.B'"), node("callActivity", "c", "calledElement='p'")}),
               "q");
    old.add_running("stuck", "a");
    old.add_ended("done");
    old.options.dry_run = GENERATE(false, true);
    const importer::Report refused = old.import();
    CHECK(old.target_is_untouched());
    CHECK_THAT(cli::report_as_text(refused), has_text("p:1: would not run, 1 running") && has_text("nowhere") &&
                                                 has_text("(stuck)") && has_text("java-class a.B") &&
                                                 !has_text("process p"));

    old.options.dry_run = false;
    old.options.leave_blocked = true;
    CHECK_THAT(cli::report_as_text(old.import()), has_text("-2 blocked"));
    CHECK(old.target.select("select id_ from act_hi_procinst union all select id_ from act_re_procdef") ==
          "done p:1 q:1");
}

TEST_CASE("Whatever stays behind is counted and named", "[import]") {
    OldDatabase old(GENERATE(Product::PostgreSQL, Product::MariaDB));
    old.add_ended("1", {{"reference_id_", "case"}});
    old.add_ended("2", {{"end_time_", nullptr}});
    old.add("act_ru_task", {{"id_", "of a case"}, {"scope_type_", "cmmn"}});
    old.add("act_hi_identitylink", {{"id_", "l"}, {"task_id_", "erased"}});
    old.run("create table ACT_CMMN_CASEDEF as select 1 as id_");
    const importer::Report report = old.import();
    CHECK(report.committed);
    CHECK(report.tables.at("act_ru_task").source == 1);
    CHECK(report.tables.at("act_ru_task").target == 0);
    CHECK_THAT(cli::report_as_text(report),
               has_text("ACT_CMMN_CASEDEF is not carried over") && has_text("ACT_HI_PROCINST.REFERENCE_ID_ is not") &&
                   has_text("imported as cancelled (2)") && has_text("-1 of other engines"));
    CHECK(old.target.select("select status from flow_instance union all select distinct status from flow_task") ==
          "CANCELLED COMPLETED SUCCESS");
}

}  // namespace
}  // namespace sluice::testing
