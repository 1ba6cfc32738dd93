#pragma once

#include <string>

#include "tests/import/old_database.h"

namespace sluice::testing {

/// The running instance `i` of the process `p`, row by row as Flowable writes it.
class OldInstance : public OldDatabase {
public:
    explicit OldInstance(const std::string& contents);

    /// Activities of one execution, which spaces separate. `a>b` is a flow, and `a...` has not ended.
    void went(const std::string& execution, const std::string& activities, const Json& reason = nullptr);
    /// An execution that still runs. `more` overrides columns.
    void stands(const std::string& execution, const std::string& node, const Json& more = Json::object()) const;
    /// The same, with an open task and its activity.
    void works(const std::string& execution, const std::string& task, const Json& more = Json::object());

    /// A job of the execution, in a table such as `act_ru_job`. Its id is the handler's name.
    void add_job(const std::string& table, const std::string& execution, const std::string& handler,
                 const Json& more = Json::object()) const;
    void add_local(const std::string& execution, const std::string& name, const Json& columns);

private:
    int rows_ = 0;
};

}  // namespace sluice::testing
