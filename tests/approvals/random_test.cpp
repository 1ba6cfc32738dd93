#include <map>
#include <random>

#include "bpmn/value/text.h"
#include "tests/approvals/office.h"

namespace sluice::testing {

using namespace std::chrono_literals;
namespace {

const Names staff{"ann", "bo", "cy", "dee", "eve"};

class Dice {
public:
    explicit Dice(unsigned seed) : random_(seed) {}

    std::size_t below(std::size_t count) { return random_() % count; }
    std::string among(const Names& names) { return names[below(names.size())]; }

    Part draw(int depth) {
        const std::string id = fmt::format("n{}", ++serial_);
        switch (depth == 0 ? below(4) : below(9)) {
            case 0:
                return node("userTask", id, "flowable:assignee='" + among(staff) + "'",
                            below(2) == 0 ? times(2, below(2) == 0) : "");
            case 1:
            case 2:
            case 3:
                return approval(id, fmt::format("{},{},{}", among(staff), among(staff), among(staff)),
                                fmt::format("sluice:approval='{}' {}", among({"all", "any", "sequence", "vote"}),
                                            among({"", "sluice:sla='PT2H'"})));
            case 4: return sequence({draw(depth - 1), draw(depth - 1)});
            case 5: return sub_process(id, {draw(depth - 1)});
            case 6: {
                const Part redone = draw(depth - 1);
                return sequence({node("exclusiveGateway", id + "again"), redone,
                                 approval(id, among(staff), fmt::format("sluice:onReject='{0}-{0}again'", id))})
                    .with(models::flow_of(id, id + "again"));
            }
            default:
                return joined(among({R"({"type": "ALL"})", R"({"type": "MIN", "count": 1})",
                                     R"({"type": "MIN", "count": 2})", R"({"type": "TIMEOUT", "hours": 3})"}),
                              {draw(depth - 1), draw(depth - 1), draw(depth - 1)}, id);
        }
    }

private:
    std::mt19937 random_;
    int serial_ = 0;
};

/// Plays the log forward, and compares the outcome with what the views show.
void check_replay(Office& office) {
    const Json timeline = office.get("/api/v1/instances/" + office.instance + "/timeline");
    for (const Json& task : timeline["tasks"]) {
        Json assignee = task["assignee"];
        std::string status;
        for (const Json& entry : task["entries"]) {
            const std::string action = entry["action"];
            if (action == "TRANSFER" || action == "DELEGATE" || action == "RECLAIM") assignee = entry["targets"][0];
            const std::map<std::string, std::string> results{
                {"APPROVE", "APPROVED"}, {"REJECT", "REJECTED"}, {"RESUBMIT", "RESUBMITTED"}};
            if (!results.contains(action)) continue;
            CHECK(status.empty());
            CHECK(entry["operator"] == assignee);
            status = results.at(action);
        }
        CHECK(task["assignee"] == assignee);
        CHECK(status == (task["endTime"].is_null() || task["status"] == "CANCELLED" ? Json("") : task["status"]));
    }
    bool suspended = false;
    bool withdrawn = false;
    const Json log = office.get("/api/v1/instances/" + office.instance + "/log");
    for (const Json& entry : log["entries"]) {
        if (entry["action"] == "SUSPEND" || entry["action"] == "RESUME") suspended = entry["action"] == "SUSPEND";
        if (entry["action"] == "WITHDRAW" || entry["action"] == "RESUBMIT") withdrawn = entry["action"] == "WITHDRAW";
    }
    CHECK(timeline["status"] == office.status());
    if (timeline["endTime"].is_null())
        CHECK(timeline["status"] == (suspended ? "SUSPENDED" : withdrawn ? "WITHDRAWN" : "RUNNING"));
}

void try_a_verb(Office& office, Dice& dice) {
    const std::string holder = dice.among(split(office.asked(), ' '));
    const std::string other = dice.among(staff);
    const std::string verb = dice.among({"approve", "approve", "approve", "approve", "reject", "accept", "transfer",
                                         "delegate", "reclaim", "add-signer", "add-signer", "remove-signer", "return"});
    const Json body{{"to", other},
                    {"users", {other}},
                    {"position", dice.among({"before", "after", "parallel"})},
                    {"target", dice.among({"previous", "previous", "previous", "starter"})}};
    UNSCOPED_INFO(holder << " " << verb << " " << body);
    CHECK(office.as("stranger", "POST", "/api/v1/tasks/" + office.task_of(holder) + "/" + verb, body).status == 403);
    office.act(holder, verb, body);
}

void try_anything(Office& office, Dice& dice) {
    const Names done =
        split(office.shown("assignee || '/' || id", "flow_task", "status in ('APPROVED', 'REJECTED')"), ' ');
    const std::size_t choice = dice.below(16);
    UNSCOPED_INFO("choice " << choice);
    if (choice == 0) {
        office.order("sam", "withdraw");
    } else if (choice == 1) {
        office.wait(100min);
    } else if (choice == 2) {
        office.order("admin", "suspend");
        check_replay(office);
        office.order("admin", "resume");
    } else if (choice == 3 && office.status() == "RUNNING") {
        const Json targets = office.get("/api/v1/instances/" + office.instance + "/rewind-targets")["targets"];
        if (!targets.empty()) office.order("admin", "rewind", {{"target", targets[dice.below(targets.size())]["id"]}});
    } else if (choice < 6 && !done.empty()) {
        const Names task = split(dice.among(done), '/');
        CHECK(office.as(task[0], "POST", "/api/v1/tasks/" + task[1] + "/take-back").status < 500);
    } else {
        try_a_verb(office, dice);
    }
}

}  // namespace

TEST_CASE("After any verbs an approval can end, nobody has acted without the right, and its log tells its state",
          "[approvals]") {
    Office office;
    for (int seed = 1; seed <= seeds_to_try(25, 300); ++seed) {
        INFO("seed " << seed);
        Dice dice(seed);
        office.open(line({dice.draw(2), dice.draw(2)}));
        for (int step = 0; step < 25 && !office.asked().empty(); ++step) try_anything(office, dice);
        check_replay(office);
        for (int step = 0; step < 500 && !office.asked().empty(); ++step)
            office.approve(dice.among(split(office.asked(), ' ')));
        check_replay(office);
        REQUIRE(office.database->select("select id_ from sluice_root").empty());
    }
}

}  // namespace sluice::testing
