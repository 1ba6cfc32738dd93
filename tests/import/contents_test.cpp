#include "tests/import/java_streams.h"
#include "tests/import/old_database.h"
#include "tests/support/catch.h"
#include "tests/support/drawing.h"

namespace sluice::testing {
namespace {

const std::string noon = OldDatabase::noon;

api::Pairs signed_in(const std::string& user_and_password) {
    return {{"Authorization", "Basic " + to_base64(user_and_password)}};
}

void add_variables_of_every_type(OldDatabase& old, const std::string& instance, bool running) {
    const auto add = [&](const std::string& name, const std::string& type, const Json& columns) {
        old.add_variable(instance, name, type, columns, running);
    };
    add("text", "string", {{"text_", "it's 张\\"}});
    add("count", "integer", {{"long_", -7}, {"text_", "-7"}});
    add("ratio", "double", {{"double_", 0.1}});
    add("flag", "boolean", {{"long_", 1}});
    add("nothing", "null", Json::object());
    add("day", "localdate", {{"long_", 21916}});
    add("joda", "jodadate", {{"long_", 1893513600000}});
    add("moment", "date", {{"long_", 1893553445123}});
    add("tree", "json", {{"text_", R"({"b": 1, "a": [2]})"}});
    add("wide", "json", {{"bytearray_id_", old.add_bytes("[\"" + std::string(20'000, 'x') + "\"]")}});
    add("none", "emptyCollection", {{"text_", "list"}});
    add("list", "serializable", {{"bytearray_id_", old.add_bytes(java::mixed_list)}});
    add("object", "serializable", {{"bytearray_id_", old.add_bytes(java::list_of_a_date)}});
    add("entity", "jpa-entity", {{"text_", "a.Claim"}, {"text2_", "12"}});
}

TEST_CASE("Variables of every type keep their values, running or ended", "[import]") {
    OldDatabase old(GENERATE(Product::PostgreSQL, Product::MariaDB));
    old.options.source.zone = bpmn::Zone::named("Asia/Shanghai");
    old.deploy(line({"a"}));
    old.add_running("2501", "a");
    old.add_ended("25");
    add_variables_of_every_type(old, "2501", true);
    add_variables_of_every_type(old, "25", false);
    const auto server = old.cut_over();
    const Json while_running = server->variables("2501");
    server->complete("2501", "a");

    for (const std::string id : {"25", "2501"}) {
        const Json values = server->variables(id);
        CHECK(values.size() == 14);
        for (const auto& value : while_running.items()) CHECK(values[value.key()] == value.value());
        CHECK(values["text"] == "it's 张\\");
        CHECK(Json{values["count"], values["ratio"], values["flag"], values["nothing"]} ==
              Json{-7, 0.1, true, nullptr});
        CHECK(Json{values["day"], values["joda"], values["moment"]} ==
              Json{"2030-01-02", "2030-01-02", "2030-01-02T03:04:05.123Z"});
        CHECK(to_text(Json{values["tree"], values["none"], values["list"]}) ==
              R"([{"b":1,"a":[2]},[],["a",1,2.5,null,true,"a"]])");
        CHECK(values["wide"][0] == std::string(20'000, 'x'));
        CHECK(values["entity"]["text2"] == "12");
        CHECK(server->send("GET", "history/historic-variable-instances/" + id + "-object/data").text ==
              java::list_of_a_date);
    }
    const Json search{{"variables", {{{"name", "count"}, {"value", -7}, {"operation", "equals"}}}}};
    CHECK(column(server->post("query/historic-process-instances", search)["data"], "id") == "25 2501");
}

TEST_CASE("Instances whose long ids begin alike keep their history apart", "[import]") {
    OldDatabase old(GENERATE(Product::PostgreSQL, Product::MariaDB), "6.7.2.0");
    old.deploy(line({"a", "b"}));
    const std::string stem = "Order \"of\" the 北 branch/" + std::string(30, '0');
    old.add_running(stem + "a", "a");
    old.add_running(stem + "B", "a");
    const auto server = old.cut_over();
    for (const Json& task : server->rows("runtime/tasks")) {
        std::string path = "runtime/tasks/";
        for (const char byte : task["id"].get<std::string>())
            path += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
        server->post(path, {{"action", "complete"}, {"variables", rest_variables({{"new", 1}})}});
    }

    CHECK(old.target.select("select count(distinct id_) from act_hi_varinst") == "2");
    const Json activities = server->rows("history/historic-activity-instances?activityType=userTask");
    REQUIRE(activities.size() == 4);
    for (const Json& activity : activities) {
        if (activity["activityId"] == "a")
            CHECK(activity["id"] == activity["processInstanceId"].get<std::string>() + "-v");
        const Json found = server->post("query/historic-activity-instances", {{"activityInstanceId", activity["id"]}});
        CHECK(found["data"] == Json::array({activity}));
    }
}

TEST_CASE("Times are read in the source's zone, also around a change of the clocks", "[import]") {
    OldDatabase old(GENERATE(Product::PostgreSQL, Product::MariaDB));
    old.options.source.zone = bpmn::Zone::named("Europe/Berlin");
    const auto add = [&](const char* id, const char* start, const char* end, int minutes) {
        old.add_ended(id, {{"start_time_", start}, {"end_time_", end}, {"duration_", minutes * 60'000}});
    };
    add("across", "2024-10-27 02:50:00", "2024-10-27 02:10:00", 20);
    add("gap", "2024-03-31 02:30:00", "2024-03-31 03:40:00", 10);
    add("second", "2024-10-27 02:50:00", "2024-10-27 03:10:00", 20);
    add("summer", "2024-07-01 12:00:00", "2024-07-01 12:20:00", 20);
    REQUIRE(old.import().committed);
    CHECK(
        old.target.select(
            "select id_ || to_char(start_time_, ',HH24:MI') || to_char(end_time_, '-HH24:MI') from act_hi_procinst") ==
        "across,00:50-01:10 gap,01:30-01:40 second,01:50-02:10 summer,10:00-10:20");
}

TEST_CASE("A standalone task keeps its people, notes and files", "[import]") {
    OldDatabase old(GENERATE(Product::PostgreSQL, Product::MariaDB));
    old.add("act_ru_task", {{"id_", "7"}, {"name_", "Call back"}, {"create_time_", noon}});
    old.add("act_ru_task", {{"id_", "8"}, {"parent_task_id_", "7"}, {"assignee_", "bo"}, {"create_time_", noon}});
    for (const char* id : {"7", "8"}) old.add("act_hi_taskinst", {{"id_", id}, {"start_time_", noon}});
    old.add("act_ru_identitylink", {{"id_", "l"}, {"task_id_", "7"}, {"type_", "candidate"}, {"group_id_", "sales"}});
    old.add("act_hi_identitylink",
            {{"id_", "h1"}, {"task_id_", "8"}, {"type_", "assignee"}, {"user_id_", "ann"}, {"create_time_", noon}});
    old.add("act_hi_identitylink",
            {{"id_", "h2"}, {"task_id_", "8"}, {"type_", "assignee"}, {"user_id_", "bo"}, {"create_time_", noon}});
    old.add("act_hi_comment", {{"id_", "c"},
                               {"task_id_", "7"},
                               {"type_", "comment"},
                               {"action_", "AddComment"},
                               {"time_", noon},
                               {"full_msg_", bytes_of("好")}});
    const std::string scan(300'000, '\xFE');
    old.add(
        "act_hi_attachment",
        {{"id_", "f"}, {"task_id_", "7"}, {"name_", "scan"}, {"time_", noon}, {"content_id_", old.add_bytes(scan)}});
    old.add("act_hi_detail", {{"id_", "d"},
                              {"task_id_", "7"},
                              {"type_", "FormProperty"},
                              {"name_", "why"},
                              {"text_", "late"},
                              {"time_", noon}});
    old.add("act_re_model",
            {{"id_", "m"}, {"create_time_", noon}, {"editor_source_value_id_", old.add_bytes("drawing")}});
    const auto server = old.cut_over();

    CHECK(column(server->rows("runtime/tasks?candidateGroup=sales"), "name") == "Call back");
    CHECK(column(server->get("history/historic-task-instances/8/identitylinks"), "userId") == "ann bo");
    CHECK(column(server->get("runtime/tasks/7/comments"), "message") == "好");
    CHECK(server->send("GET", "runtime/tasks/7/attachments/f/content").text == scan);
    CHECK(column(server->rows("history/historic-detail"), "propertyValue") == "late");
    CHECK(server->send("GET", "repository/models/m/source").text == "drawing");
    server->post("runtime/tasks/7", {{"action", "complete"}});
    CHECK(server->rows("runtime/tasks").empty());
}

TEST_CASE("Users sign in with their old passwords, and only access-rest-api makes an operator", "[import]") {
    OldDatabase old(GENERATE(Product::PostgreSQL, Product::MariaDB));
    const std::string digest = "5ebe2294ecd0e0f08eab7690d2a6ee69";
    old.add("act_id_user", {{"id_", "ann"}, {"pwd_", "secret"}});
    old.add("act_id_user",
            {{"id_", "bo"}, {"pwd_", "{bcrypt}$2a$04$abcdefghijklmnopqrstuu2r9OfJnfCsdneAXAGHnS4UpFFP8WIrW"}});
    old.add("act_id_user", {{"id_", "cy"}, {"pwd_", digest}});
    old.add("act_id_user", {{"id_", "admin"}, {"pwd_", "test"}});
    old.add("act_id_group", {{"id_", "it"}});
    old.add("act_id_membership", {{"user_id_", "bo"}, {"group_id_", "it"}});
    old.add("act_id_membership", {{"user_id_", "gone"}, {"group_id_", "it"}});
    old.add("act_id_priv", {{"id_", "1"}, {"name_", "access-rest-api"}});
    old.add("act_id_priv", {{"id_", "2"}, {"name_", "access-admin"}});
    old.add("act_id_priv_mapping", {{"id_", "1"}, {"priv_id_", "1"}, {"group_id_", "it"}});
    old.add("act_id_priv_mapping", {{"id_", "2"}, {"priv_id_", "2"}, {"user_id_", "ann"}});
    const auto server = old.cut_over([](cli::Settings& settings) { settings.admin_password.reset(); });

    const auto status = [&](const std::string& who) {
        return server->send("GET", "management/jobs", "", signed_in(who)).status;
    };
    CHECK(status("ann:secret") == 403);
    CHECK(status("bo:secret") == 200);
    for (const std::string& who : Names{"bo:wrong", "cy:" + digest, "admin:test"}) CHECK(status(who) == 401);
    CHECK(old.target.select("select id_ from act_id_user where pwd_ = 'secret'").empty());
}

TEST_CASE("A dead letter keeps its message and stack trace, and can be revived", "[import]") {
    OldDatabase old;
    old.deploy(line({service("work", "${true}", async), "a"}));
    old.add_running("1", "work", "serviceTask");
    old.add("act_ru_deadletter_job", {{"id_", "j"},
                                      {"type_", "message"},
                                      {"handler_type_", "async-continuation"},
                                      {"execution_id_", "1-t"},
                                      {"process_instance_id_", "1"},
                                      {"proc_def_id_", "p:1"},
                                      {"element_id_", "work"},
                                      {"exception_msg_", "Boom"},
                                      {"exception_stack_id_", old.add_bytes("Boom\n\tat a.B")}});
    const auto server = old.cut_over();
    CHECK(column(server->jobs("1", "deadletter-jobs"), "exceptionMessage") == "Boom");
    CHECK(server->send("GET", "management/deadletter-jobs/j/exception-stacktrace").text == "Boom\n\tat a.B");
    server->post("management/deadletter-jobs/j", {{"action", "move"}});
    server->run_jobs();
    CHECK(server->open_tasks("1") == "a");
}

}  // namespace
}  // namespace sluice::testing
