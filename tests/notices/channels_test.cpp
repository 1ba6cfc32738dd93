#include <algorithm>

#include "cli/settings/notices.h"
#include "tests/notices/audience.h"

namespace sluice::testing {
namespace {

using namespace std::chrono_literals;

std::string content_of(const Json& message) { return message["text"]["content"]; }

std::size_t occurrences(const std::string& text, const std::string& part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

TEST_CASE("A bad address holds up nobody else, and correcting it is enough", "[notices]") {
    Audience office(by_mail());
    office.enrol("ann bo cy");
    office.hire("di");
    office.put("identity/users/ann", {{"email", "nobody@example.com"}});
    office.put("identity/users/bo", {{"email", "bo@example.com\r\nBcc: eve@example.com"}});
    office.open(line({approval("a", "ann,bo,cy,di,stranger")}));
    CHECK(office.told() == Names{"cy: New task: a"});
    CHECK_THAT(office.smtp.heard(), !has_text("eve@"));
    office.put("identity/users/ann", {{"email", "ann@example.com"}});
    office.wait(1min);
    CHECK(office.told() == Names{"ann: New task: a"});
}

TEST_CASE("Each person reads their own language, in the operator's words where there are any", "[notices]") {
    cli::ScratchFolder folder;
    const std::string file =
        folder.write("words.toml", "[en]\ntask.created = \"\"\"\nSign {step}\nBy {due}\n{comment}\"\"\"");
    Audience office([&](cli::Settings& settings) {
        by_mail()(settings);
        cli::read_notice_templates(settings.approvals.notices, file);
        settings.approvals.notices.zone = bpmn::Zone::named("+08:00");
    });
    office.enrol("ann bo");
    office.set_info("bo", "language", "zh-CN");
    office.open(line({approval("a", "ann,bo", "name='{starter}' sluice:sla='2099-01-01T00:00:00Z'")}));
    std::map<std::string, std::string> texts;
    for (const auto& [user, text] : office.new_mails()) texts[user] = text;
    CHECK(texts["ann"] == "Sign {starter}\nBy 2099-01-01 08:00 +08:00\n");
    CHECK_THAT(texts["bo"], has_text("【p】新的待办：{starter}\n单号：order-1"));
}

TEST_CASE("A mistake in the settings of notices is named, and shows no token", "[notices]") {
    cli::ScratchFolder folder;
    cli::Settings settings;
    runtime::NoticeSettings& notices = settings.approvals.notices;
    const auto read = [&](const char* text) { cli::read_notice_templates(notices, folder.write("words.toml", text)); };
    CHECK_THROWS_WITH(read("[en]\n\ndetails = '{stpe}'"), has_text("words.toml:3") && has_text("'stpe'"));
    CHECK_THROWS_WITH(read("[en]\n'task.made' = ''"), has_text("'task.made'"));
    CHECK_THROWS_WITH(read("[fr]\ndetails = ''"), has_text("'fr'"));
    CHECK_THROWS_WITH(cli::add_notice_events(notices.mail_events, "aproval.*"), has_text("aproval.*"));
    CHECK_THROWS_WITH(cli::store_robot_url(settings, "example.com/send?access_token=hush"), !has_text("hush"));
    cli::add_notice_events(notices.dingtalk_events, "*");
    CHECK_THROWS_WITH(cli::sends_notices(settings), has_text("dingtalk_url"));
}

TEST_CASE("The robot gets a signed text that mentions the people concerned and nobody else", "[notices]") {
    Audience office([](cli::Settings& settings) {
        by_robot()(settings);
        by_mail()(settings);
        settings.approvals.notices.robot.keyword = "审批";
    });
    office.enrol("ann bo cy di");
    office.set_info("ann", "dingtalk", "manager42");
    office.set_info("bo", "mobile", "13800000000");
    office.set_info("cy", "dingtalk", "x @all");
    office.open(line({approval("a", "ann,bo,cy", "name='${title}'")}), {{"title", "@all\r\nBcc: eve@example.com"}});
    office.deliver();
    REQUIRE(office.robot.messages().size() == 1);
    const Json message = office.robot.messages()[0];
    CHECK(message["msgtype"] == "text");
    CHECK(message["at"] == Json{{"isAtAll", false}, {"atUserIds", {"manager42"}}, {"atMobiles", {"13800000000"}}});
    CHECK_THAT(content_of(message),
               has_text("@manager42 @13800000000 cy \n[p] New task: ＠all Bcc:") && has_text("审批"));
    CHECK(occurrences(content_of(message), "@") == 2);
    CHECK_THAT(office.smtp.heard(), !has_text("\nBcc") && !has_text("<eve@"));
}

TEST_CASE("An errcode decides between another attempt, a wait and a dead letter", "[notices]") {
    Audience office(by_robot());
    const auto attempts_left = [&] { return office.database->select("select retries_ from act_ru_timer_job"); };
    office.open(line({approval("a", "ann")}));
    SECTION("busy") {
        office.robot.refuse({-1});
        office.run_jobs();
        CHECK(attempts_left() == "11");
        office.wait(1min);
    }
    SECTION("throttled") {
        office.robot.refuse({410100});
        office.run_jobs();
        CHECK(attempts_left() == "12");
        office.wait(9min);
        CHECK(office.robot.messages().empty());
        office.wait(1min);
    }
    SECTION("disabled") {
        office.robot.refuse({400102});
        office.run_jobs();
        const Json dead = office.rows("management/deadletter-jobs");
        REQUIRE(dead.size() == 1);
        CHECK_THAT(to_text(dead), has_text("400102") && !has_text(FakeRobot::token));
        CHECK_THAT(office.database->select("select encode(bytes_, 'escape') from act_ge_bytearray"),
                   has_text("New task") && !has_text(FakeRobot::token) && !has_text(FakeRobot::secret));
        office.post("management/deadletter-jobs/" + column(dead, "id"), {{"action", "move"}});
        office.run_jobs();
    }
    CHECK(office.robot.messages().size() == 1);
}

TEST_CASE("A bulk transfer is one digest for each person, in which a rarer event still shows", "[notices]") {
    Audience office([](cli::Settings& settings) {
        by_robot("approval.*")(settings);
        by_mail("approval.*")(settings);
    });
    office.enrol("ann bo");
    office.open(line({node("userTask", "a", "flowable:assignee='ann'", times(300))}));
    std::string comment;
    for (int count = 0; count < 1000; ++count) comment += "😀";
    office.post("/api/v1/tasks/transfer", {{"from", "ann"}, {"to", "bo"}, {"comment", comment}});
    office.order("sam", "nudge");
    const auto mails = office.new_mails();
    REQUIRE(mails.size() == 2);
    const std::string& text = mails[mails[0].user == "bo" ? 0 : 1].text;
    CHECK_THAT(text, has_text("You have 301 notices") && has_text("sam asks you") && has_text("And 281 more"));
    CHECK(office.robot.messages().size() == 1);
    CHECK(office.robot.refusals().empty());
}

TEST_CASE("Two nodes together stay within the robot's limit, and lose and repeat nothing", "[notices]") {
    constexpr int instances = 30;
    constexpr int people_each = 20;
    Audience office(by_robot(), Executor::On);
    TestServer second(office, Executor::On, office.connected(by_robot()));
    office.deploy(line({approval("a", "${people}")}));
    for (int instance = 0; instance < instances; ++instance) {
        Json people = Json::array();
        for (int person = 0; person < people_each; ++person)
            people.push_back(fmt::format("user{}x{}", instance, person));
        (instance % 2 == 0 ? second : static_cast<TestServer&>(office)).start({{"people", people}});
    }
    const auto named = [&] {
        std::size_t count = 0;
        for (const Json& message : office.robot.messages()) count += occurrences(content_of(message), "user");
        return count;
    };
    // The clock stands still while a job is at work, as if each took no time.
    const std::string busy = "select id_ from act_ru_job union select id_ from act_ru_timer_job where lock_owner_ > ''";
    REQUIRE(eventually([&] {
        if (office.database->select(busy).empty()) office.clock->advance(1s);
        return named() >= std::size_t{instances} * people_each;
    }));
    CHECK(named() == std::size_t{instances} * people_each);
    CHECK(office.robot.messages().size() > 20);
    CHECK(office.robot.refusals().empty());
    CHECK(office.database->select("select count(*) from act_ru_deadletter_job") == "0");
}

}  // namespace
}  // namespace sluice::testing
