#pragma once

#include <string>

#include "tests/identity/staff.h"

namespace sluice::testing {

/// Fails once, and is then a dead letter, unless `code` is a number.
inline Part fragile(const std::string& id) {
    return service(id, "${code + 1}", async,
                   extensions("<flowable:failedJobRetryTimeCycle>R1/PT1M</flowable:failedJobRetryTimeCycle>"));
}

/// The changes of a log entry as `of name: old > new`. A failure shows only that it is one.
inline Names changes_in(const Json& entry) {
    Names changes;
    for (const Json& change : entry.at("changes")) {
        const std::string of = change.at("of");
        const std::string name = change.at("name").is_null() ? "" : " " + change.at("name").get<std::string>();
        const auto side = [&](const char* key) { return change.contains(key) ? to_text(change.at(key)) : "-"; };
        changes.push_back(of == "failure" ? of : of + name + ": " + side("old") + " > " + side("new"));
    }
    return changes;
}

/// A server on which instances fail.
class Workshop : public Staff {
public:
    using Staff::Staff;

    std::string start_failing(const std::string& code) {
        std::string instance = start({{"code", code}});
        run_jobs();
        return instance;
    }

    /// Newest first.
    Json repairs(const std::string& query = "") { return get("/api/v1/repairs?" + query).at("data"); }
};

}  // namespace sluice::testing
