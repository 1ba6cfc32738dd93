#include <fmt/format.h>

#include "tests/approvals/office.h"
#include "tests/identity/staff.h"

namespace sluice::testing {
namespace {

std::string actions_in(const Reply& reply) {
    return fmt::format("{}", fmt::join(reply.json().at("actions").get<Names>(), " "));
}

TEST_CASE("A person is offered just the verbs that would work", "[approvals][offers]") {
    Office office;
    office.open(line({approval("first", "ann,bo", "sluice:approval='any'"), approval("second", "cy,di")}));
    const auto on_task = [&](const std::string& user, const std::string& task) {
        return actions_in(office.as(user, "GET", "/api/v1/tasks/" + task));
    };
    const auto on_instance = [&](const std::string& user) {
        return actions_in(office.as(user, "GET", "/api/v1/instances/" + office.instance + "/request"));
    };
    const std::string anns = office.task_of("ann");
    CHECK(on_task("ann", anns) == "accept approve reject return transfer delegate add-signer");
    CHECK(on_task("bo", anns).empty());
    CHECK(on_instance("sam") == "copy nudge withdraw");
    CHECK(on_instance("ann") == "copy");

    office.approve("ann");
    CHECK(on_task("ann", anns) == "take-back");
    CHECK(office.asked() == "cy di");

    office.act("cy", "add-signer", {{"users", {"ed"}}, {"position", "parallel"}});
    office.act("cy", "delegate", {{"to", "flo"}});
    const std::string lent = office.task_of("flo");
    CHECK(on_task("cy", lent) == "reclaim remove-signer");
    CHECK(on_task("flo", lent) == "approve reject return delegate reclaim add-signer");

    office.approve("di");
    CHECK(on_task("ann", anns).empty());
    CHECK(on_instance("sam") == "copy nudge");
}

TEST_CASE("An approval takes the task's form, within what an approver may write", "[approvals][offers]") {
    Staff staff;
    staff.hire("ann");
    staff.hire("stranger");
    staff.deploy(line({node("userTask", "check", "sluice:approvers='ann'",
                            extensions("<flowable:formProperty id='sum' name='Sum' variable='total' type='long'"
                                       " required='true'/>")),
                       "after"}));
    const std::string instance = staff.start({{"price", 5}});
    const std::string task = "/api/v1/tasks/" + staff.first_id("runtime/tasks");
    const auto approve = [&](const Json& form) {
        return staff.as("ann", "POST", task + "/approve", {{"form", form}}).status;
    };
    CHECK(staff.as("stranger", "GET", task).status == 404);
    CHECK(staff.as("ann", "GET", "/api/v1/instances/" + instance + "/request").json()["labels"][0]["name"] == "Sum");
    CHECK(approve(Json::object()) == 400);
    CHECK(approve({{"sum", "12"}, {"price", "1"}}) == 403);
    CHECK(approve({{"sum", "12"}}) == 200);
    CHECK(staff.variables(instance)["total"] == 12);
}

TEST_CASE("Anyone finds colleagues by name, but nobody of another tenant", "[approvals][offers]") {
    Staff staff;
    staff.hire("ann");
    staff.hire("anton", "", "acme");
    staff.post("identity/users", {{"id", "u1"}, {"displayName", "Anders"}, {"email", "u1@example.com"}});
    const auto found = [&](const std::string& user, const std::string& query) {
        return staff.as(user, "GET", "/api/v1/people?" + query).json()["data"];
    };
    CHECK(column(found("ann", "search=AN"), "id") == "ann u1");
    CHECK(found("ann", "id=u1&id=anton") == Json::array({{{"id", "u1"}, {"name", "Anders"}}}));
    CHECK(found("ann", "").empty());
    CHECK(column(found("anton", "search=an&id=ann"), "id") == "anton");
}

}  // namespace
}  // namespace sluice::testing
