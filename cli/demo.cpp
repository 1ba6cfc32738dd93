#include "cli/demo.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "bpmn/embedded.h"
#include "runtime/outside.h"

namespace sluice::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view model_file = "bracket.bpmn20.xml";
constexpr std::string_view solver_file = "solver.sh";
constexpr auto patience = 60s;

template <typename... Args>
void say(fmt::format_string<Args...> format, Args&&... args) {
    fmt::print("{}\n", fmt::format(format, std::forward<Args>(args)...));
    std::fflush(stdout);
}

/// A user of the API.
class Demo {
public:
    Demo(Node& node, const std::string& password)
        : outside_(node.outside()),
          address_(
              std::string(node.address()).insert(sizeof("http://") - 1, "admin:" + api::encode_path(password) + "@")) {}

    void run() {
        deploy();
        choose_mesh("coarse");
        const Json variables{{"runId", run_id_}};
        post("/process/startByProcessDefinitionId",
             {{"processDefinitionId", definition_id_}, {"variables", variables}});
        say("\n2. Started the run {} with a coarse mesh. Each step is a child program that calls back.", run_id_);
        await({{"stress", "ERROR"}, {"heat", "SUCCESS"}});
        show_dead_letter();

        choose_mesh("fine");
        const Json report = post("/process/retryToNode", {{"runId", run_id_}, {"targetNodeId", "mesh"}})["data"];
        say("\n4. Chose a fine mesh and rewound across the parallel gateway. Reset: {}", to_text(report["reset"]));
        await({{"report", "WAITING_USER"}});

        say("\n5. Both branches have joined. The report is a MANUAL step, so confirm it.");
        post("/process/continueServiceTask", {{"runId", run_id_}, {"taskDefinitionKey", "report"}});
        await({{"report", "SUCCESS"}});
        const Json status = get("/api/v1/instances/" + run_id_)["status"];
        if (status != "SUCCESS") fail(Fault::Execution, "The run ended as {}", to_text(status));
        say("\nThe run has finished: SUCCESS");
    }

    [[nodiscard]] const std::string& run_id() const { return run_id_; }

private:
    Json send(const char* method, const std::string& path, std::string body, const char* type) {
        const std::string url = address_ + path;
        const runtime::HttpResponse response =
            outside_.http({method, url, url, {{"Content-Type", type}}, std::move(body), patience});
        if (response.status >= 300)
            fail(Fault::Execution, "{} {} answered {}: {}", method, path, response.status, response.body);
        return parse_json(response.body);
    }
    Json get(const std::string& path) { return send("GET", path, {}, "application/json"); }
    Json post(const std::string& path, const Json& body) {
        return send("POST", path, to_text(body), "application/json");
    }

    void deploy() {
        const std::string body = fmt::format(
            "--part\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{}\"\r\n\r\n{}\r\n--part--\r\n",
            model_file, embedded::samples().at(model_file));
        const std::string id =
            send("POST", "/process-api/repository/deployments", body, "multipart/form-data; boundary=part")["id"];
        definition_id_ = get("/process-api/repository/process-definitions?deploymentId=" + id)["data"][0]["id"];
        run_id_ = "bracket-" + to_text(get("/process-api/repository/process-definitions/" + definition_id_)["version"]);
        say("\n1. Deployed {}: mesh, then stress and heat in parallel, then report.\n"
            "   Each was expanded into _waitUser > task > _wait > _check.",
            model_file);
    }

    void choose_mesh(const char* quality) {
        for (const char* node : {"mesh", "stress"}) {
            post("/process/saveParamsByDefinitionId", {{"processDefinitionId", definition_id_},
                                                       {"runId", run_id_},
                                                       {"nodeId", node},
                                                       {"params", {{"mesh", quality}}}});
        }
    }

    /// Prints each change of status, until the nodes have the wanted ones.
    void await(const std::map<std::string, std::string>& wanted) {
        for (const auto deadline = std::chrono::steady_clock::now() + patience;
             std::chrono::steady_clock::now() < deadline;) {
            const Json instance = get("/api/v1/instances/" + run_id_);
            std::size_t reached = 0;
            for (const Json& node : instance["nodes"]) {
                const std::string id = node["id"];
                const std::string status = node["status"];
                if (std::exchange(shown_.try_emplace(id, "INIT").first->second, status) != status) {
                    say("   {:<7} {:<17} {}", id, status, node.value("message", ""));
                }
                reached += wanted.contains(id) && wanted.at(id) == status ? 1 : 0;
            }
            if (reached == wanted.size()) return;
            std::this_thread::sleep_for(50ms);
        }
        fail(Fault::Execution, "'{}' did not reach {}", wanted.begin()->first, wanted.begin()->second);
    }

    void show_dead_letter() {
        const Json jobs = get("/process-api/management/deadletter-jobs?processDefinitionId=" + definition_id_)["data"];
        if (jobs.size() != 1) fail(Fault::Execution, "Expected one dead letter, found {}", jobs.size());
        say("\n3. The failure waits in ACT_RU_DEADLETTER_JOB:\n   ELEMENT_ID_    {}\n   EXCEPTION_MSG_ {}",
            jobs[0]["elementId"].get<std::string>(), jobs[0]["exceptionMessage"].get<std::string>());
    }

    runtime::Outside& outside_;
    std::string address_, definition_id_, run_id_;
    std::map<std::string, std::string> shown_;
};

}  // namespace

void prepare_demo(Settings& settings) {
    if (!settings.database.empty() && !settings.admin_password) {
        fail(Fault::Invalid,
             "To run the demo on a database of yours, give its admin's password in SLUICE_ADMIN_PASSWORD");
    }
    if (!settings.admin_password) settings.admin_password = runtime::new_secret();
    settings.data /= "demo";
    settings.process_path = "/process";
    settings.job_executor = true;
    settings.commands["solver"] = {"/bin/sh", "-c", std::string(embedded::samples().at(solver_file)), "solver"};
}

void run_demo(Node& node, const Settings& settings, bool staying) {
    const std::string password = settings.admin_password.value_or("");
    Demo demo(node, password);
    demo.run();
    if (!staying) return;
    say("\nSluice is serving at {0} until you press Ctrl-C.\n"
        "  curl -u admin:{1} {0}/api/v1/instances/{2}\n"
        "  psql \"{3}\" -c 'select act_id_, start_time_ from act_hi_actinst order by 2'\n"
        "\nOpen the console at {0}/  User: admin  Password: {1}",
        node.address(), password, demo.run_id(), settings.database);
}

}  // namespace sluice::cli
