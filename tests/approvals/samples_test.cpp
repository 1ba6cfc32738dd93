#include "bpmn/embedded.h"
#include "bpmn/value/text.h"
#include "tests/notices/audience.h"

namespace sluice::testing {
namespace {

using namespace std::chrono_literals;

/// The people of both samples. `sam` starts every instance.
class Plant : public Audience {
public:
    explicit Plant(const char* file)
        : Audience([](cli::Settings& settings) {
              by_mail()(settings);
              by_robot()(settings);
          }) {
        deploy_file(std::string(embedded::approval_samples().at(file)));
        enrol("head foreman admin");
        enrol("sam", "", "head");
        enrol("mo ned", "mechanics", "foreman");
        for (const char* group : {"safety", "workshop", "equipment", "plant", "purchasing", "executives", "quality"}) {
            enrol(group, group);
        }
    }
};

const std::string take = "维修接单 Take the job";
const std::string take_urgent = "紧急接单 Take the urgent job";
const std::string confirm = "安全确认 Confirm that it is safe";
const std::string repair = "维修执行 Repair";
const std::string sign_off = "会签验收 Accept the repair";

TEST_CASE("A normal repair is taken by one mechanic, reworked after a veto, and accepted by three", "[samples]") {
    Plant plant("equipment-repair.bpmn20.xml");
    plant.submit({{"urgency", "普通"}}, "equipmentRepair");
    CHECK(plant.told() == Names{"mo: New task: " + take, "ned: New task: " + take});
    plant.act("mo", "accept");
    CHECK(plant.told() == Names{"ned: Taken by mo: " + take});
    plant.approve("mo mo");
    CHECK(plant.asked() == "mo safety workshop");
    CHECK(plant.told() == Names{"safety: New task: " + sign_off, "workshop: New task: " + sign_off});

    plant.approve("mo");
    plant.act("safety", "reject", {{"comment", "The guard is loose"}});
    CHECK(plant.told() == Names{"mo: New task: " + repair, "sam: Rejected: " + sign_off});
    plant.approve("mo mo safety");
    CHECK(plant.status() == "RUNNING");
    plant.new_mails();
    plant.approve("workshop");
    CHECK(plant.status() == "SUCCESS");
    CHECK(plant.told() == Names{"sam: Completed"});
}

TEST_CASE("A normal repair that nobody takes brings a reminder, the manager and then the administrator", "[samples]") {
    Plant plant("equipment-repair.bpmn20.xml");
    plant.submit({{"urgency", "normal"}}, "equipmentRepair");
    plant.new_mails();
    plant.wait(119min);
    CHECK(plant.told().empty());
    plant.wait(1min);
    CHECK(plant.told() == Names{"mo: Reminder: " + take, "ned: Reminder: " + take});
    plant.wait(2h);
    CHECK(plant.told() == Names{"foreman: Overdue and escalated to you: " + take});
    CHECK(plant.shown("status") == "OVERDUE OVERDUE PENDING");
    plant.wait(4h);
    CHECK(plant.told() == Names{"admin: Overdue, please step in: " + take});
    CHECK(plant.log() == "REMIND ESCALATE ALERT");
}

TEST_CASE("An urgent repair waits for both paths, and escalates to the equipment and plant managers", "[samples]") {
    Plant plant("equipment-repair.bpmn20.xml");
    plant.set_info("plant", "dingtalk", "plant01");
    plant.submit({{"urgency", "urgent"}}, "equipmentRepair");
    CHECK(plant.told() ==
          Names{"mo: New task: " + take_urgent, "ned: New task: " + take_urgent, "safety: New task: " + confirm});
    plant.wait(15min);
    CHECK(plant.told() ==
          Names{"mo: Reminder: " + take_urgent, "ned: Reminder: " + take_urgent, "safety: Reminder: " + confirm});
    plant.wait(15min);
    CHECK(plant.told() == Names{"equipment: Overdue and escalated to you: " + take_urgent,
                                "equipment: Overdue, please step in: " + confirm});
    plant.wait(90min);
    CHECK(plant.told() == Names{"plant: Overdue, please step in: " + take_urgent});
    CHECK(plant.robot.messages().back()["at"]["atUserIds"] == Json::array({"plant01"}));

    plant.approve("ned");
    CHECK(plant.asked() == "safety");
    plant.approve("safety");
    CHECK(plant.told() == Names{"ned: New task: " + repair});
    plant.wait(2h);
    CHECK(plant.told() == Names{"plant: Overdue, please step in: " + repair});
    plant.approve("ned ned safety workshop");
    CHECK(plant.status() == "SUCCESS");
    CHECK(plant.robot.refusals().empty());
}

TEST_CASE("An urgent repair that is accepted in time is not escalated, and ends if it is unsafe", "[samples]") {
    Plant plant("equipment-repair.bpmn20.xml");
    plant.submit({{"urgency", "紧急"}}, "equipmentRepair");
    plant.act("mo", "accept");
    plant.new_mails();
    plant.wait(31min);
    CHECK(plant.told() == Names{"equipment: Overdue, please step in: " + confirm, "safety: Reminder: " + confirm});
    plant.act("safety", "reject");
    CHECK(plant.status() == "REJECTED");
    CHECK(plant.told() == Names{"mo: Rejected and ended", "sam: Rejected and ended"});
}

TEST_CASE("A purchase is routed by amount, material and supplier, and each approver is told in turn", "[samples]") {
    Plant plant("purchase.bpmn20.xml");
    const auto route = [&](const Json& amount, const char* material, const Json& rating) {
        plant.submit({{"amount", amount}, {"materialType", material}, {"supplierRating", rating}}, "purchase");
        std::string asked;
        for (std::string next; !(next = plant.asked()).empty(); plant.approve(next)) {
            // Whoever has just approved the step before is not told of what that led to.
            const Names told = plant.told();
            CHECK(told.size() == (asked.ends_with(next + " ") ? 0 : 1));
            for (const std::string& notice : told) CHECK_THAT(notice, has_text(next + ": New task"));
            asked += next + " ";
        }
        CHECK(plant.told() == Names{"sam: Completed"});
        return std::string(trim(asked));
    };
    CHECK(route("9000", "普通", 4.5) == "head");
    CHECK(route(49999.99, "危险品", "4.49") == "head safety purchasing");
    CHECK(route(50000, "普通", 3) == "head purchasing purchasing");
    CHECK(route("100000", "危险品", 2.9) == "head purchasing executives safety quality purchasing");

    plant.submit({{"amount", 60000}, {"materialType", "普通"}, {"supplierRating", 5}}, "purchase");
    plant.approve("head");
    plant.new_mails();
    plant.act("purchasing", "reject");
    CHECK(plant.told() == Names{"sam: Rejected and ended"});
}

}  // namespace
}  // namespace sluice::testing
