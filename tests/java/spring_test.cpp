#include <re2/re2.h>

#include <fmt/format.h>

#include "cli/files.h"
#include "tests/java/bridge.h"

namespace sluice::testing {
namespace {

constexpr const char* secret = "the secret of this test";

/// The sample in samples/spring.
class SpringApplication {
public:
    explicit SpringApplication(Names arguments) : child_(launch(std::move(arguments))) {}
    ~SpringApplication() {
        child_.kill();
        eventually([&] { return child_.poll().has_value(); });
    }
    SpringApplication(const SpringApplication&) = delete;
    SpringApplication& operator=(const SpringApplication&) = delete;

    /// The port that the line of its log names.
    [[nodiscard]] int port(const std::string& pattern) const {
        int number = 0;
        const auto is_logged = [&] {
            return RE2::PartialMatch(cli::read_file(folder_.path() / "log"), pattern, &number);
        };
        const bool started = eventually(is_logged) || eventually(is_logged) || eventually(is_logged);
        INFO(cli::read_file(folder_.path() / "log"));
        REQUIRE(started);
        return number;
    }

    [[nodiscard]] Client client() const {
        return Client(fmt::format("http://127.0.0.1:{}", port(R"(Tomcat started on port (\d+))")));
    }

private:
    [[nodiscard]] jobexecutor::Launch launch(Names arguments) const {
        arguments.insert(arguments.begin(), {"java", "-XX:TieredStopAtLevel=1", "-jar",
                                             java_build() / "spring/orders.jar", "--server.port=0"});
        return {std::move(arguments), jobexecutor::clean_environment(), folder_.path(), "/dev/null",
                folder_.path() / "log"};
    }

    cli::ScratchFolder folder_;
    jobexecutor::Child child_;
};

/// Places orders through the application, works on them through the engine's API, and notes each state on the way.
class Story {
public:
    Story(const Client& application, const Client& engine) : application_(application), engine_(engine) {}

    Names tell() {
        order({{"bolt", 3}}, true);
        order({{"bolt", 30}, {"bracket", 2}}, true);
        order({{"bolt", 50}}, false);
        order({{"bolt", 1}, {"bracket", 100}}, true);
        order({{"bolt", 2}, {"unknown", 1}}, true);
        order({{"bolt", 0}}, true);
        return states_;
    }

private:
    void order(const Json& items, bool approved) {
        const Reply placed = application_.call("POST", "/orders", items);
        states_.push_back(
            fmt::format("{} {} {}", to_text(items), placed.status, application_.send("GET", "/stock").text));
        if (placed.status != 200) return;
        const std::string instance = placed.json()["id"];
        for (Json tasks = note(instance); !tasks.empty(); tasks = note(instance)) {
            engine_.post("runtime/tasks/" + tasks[0]["id"].get<std::string>(),
                         {{"action", "complete"}, {"variables", rest_variables({{"approved", approved}})}});
        }
        states_.push_back(
            column(engine_.rows("history/historic-activity-instances?processInstanceId=" + instance), "activityId"));
    }

    /// Returns the open tasks.
    Json note(const std::string& instance) {
        Json tasks = engine_.rows("runtime/tasks?sort=name&processInstanceId=" + instance);
        Json state{engine_.get("history/historic-process-instances/" + instance)["name"], application_.get("/stock")};
        for (const Json& task : tasks) {
            const Json links = engine_.get("runtime/tasks/" + task["id"].get<std::string>() + "/identitylinks");
            state.push_back({task["name"], task["assignee"], task["priority"], column(links, "type")});
        }
        const Json variables = engine_.variables(instance);
        for (const char* name : {"trail", "invoice", "approved"}) state.push_back(variables.value(name, Json()));
        states_.push_back(to_text(state));
        return tasks;
    }

    Client application_, engine_;
    Names states_;
};

}  // namespace

TEST_CASE("The Spring sample goes through the same states on embedded Flowable and on Sluice", "[java][spring]") {
    const SpringApplication embedded({"--flowable.async-executor-activate=false"});
    const SpringApplication bridged(
        {std::string("--sluice.bridge.secret=") + secret, "--sluice.bridge.listen=127.0.0.1:0"});
    TestServer server(Executor::Off, [&](cli::Settings& settings) {
        settings.bridge = {
            .host = "127.0.0.1", .port = bridged.port(R"(bridge listens at \S+:(\d+))"), .secret = secret};
    });
    server.deploy_file(cli::read_file(java_build() / "spring/classes/processes/order.bpmn20.xml"));

    const Names on_flowable = Story(embedded.client(), embedded.client()).tell();
    const Names on_sluice = Story(bridged.client(), server).tell();
    REQUIRE(on_sluice.size() == on_flowable.size());
    for (std::size_t index = 0; index < on_sluice.size(); ++index) CHECK(on_sluice[index] == on_flowable[index]);
    CHECK_THAT(fmt::format("{}", fmt::join(on_sluice, "\n")),
               has_text("30 x bolt, 2 x bracket = 400.00") && has_text("Restock"));
}

}  // namespace sluice::testing
