#pragma once

#include <map>
#include <string>
#include <vector>

#include "bpmn/schedule/calendar.h"
#include "runtime/notices/settings.h"

namespace sluice::runtime {

struct ApprovalSettings {
    /// Who is asked when a step has no approver or an approver no manager, and who is alerted. Empty for `admin`.
    std::vector<std::string> administrators;
    std::map<std::string, bpmn::Calendar> calendars;
    NoticeSettings notices;
};

}  // namespace sluice::runtime
