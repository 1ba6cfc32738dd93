#include "runtime/notices/templates.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "bpmn/error.h"
#include "bpmn/value/text.h"

namespace sluice::runtime {
namespace {

struct Template {
    /// That of an event has a dot.
    std::string_view name, chinese, english;
};

constexpr auto built_in = std::to_array<Template>({
    {"task.created", "【{process}】新的待办：{step}", "[{process}] New task: {step}"},
    {"task.assigned", "【{process}】已分配给您：{step}", "[{process}] Assigned to you: {step}"},
    {"instance.completed", "【{process}】流程已完成", "[{process}] Completed"},
    {"instance.rejected", "【{process}】流程被驳回，已结束", "[{process}] Rejected and ended"},
    {"instance.cancelled", "【{process}】流程已取消", "[{process}] Cancelled"},
    {"step.failed", "【{process}】步骤失败：{step}", "[{process}] Step failed: {step}"},
    {"step.waiting", "【{process}】步骤等待您确认：{step}", "[{process}] Waiting for your go-ahead: {step}"},
    {"approval.approve", "【{process}】已代您同意：{step}", "[{process}] Approved for you: {step}"},
    {"approval.reject", "【{process}】被驳回：{step}", "[{process}] Rejected: {step}"},
    {"approval.accept", "【{process}】{actor} 已接单：{step}", "[{process}] Taken by {actor}: {step}"},
    {"approval.fallback", "【{process}】无审批人，请您处理：{step}",
     "[{process}] No approver, so you are asked: {step}"},
    {"approval.add-signer", "【{process}】您被加签：{step}", "[{process}] You were added as a signer: {step}"},
    {"approval.remove-signer", "【{process}】您被减签：{step}", "[{process}] You were removed as a signer: {step}"},
    {"approval.transfer", "【{process}】已转办给 {to}：{step}", "[{process}] Transferred to {to}: {step}"},
    {"approval.delegate", "【{process}】{from} 委派给 {to}：{step}", "[{process}] Delegated by {from} to {to}: {step}"},
    {"approval.reclaim", "【{process}】委派结束，交还 {to}：{step}",
     "[{process}] Delegation ended, back with {to}: {step}"},
    {"approval.return", "【{process}】被退回，退自：{step}", "[{process}] Returned from: {step}"},
    {"approval.take-back", "【{process}】{actor} 撤销了审批意见", "[{process}] {actor} took back a decision"},
    {"approval.withdraw", "【{process}】发起人已撤回", "[{process}] Withdrawn by its starter"},
    {"approval.resubmit", "【{process}】已代您重新提交", "[{process}] Resubmitted for you"},
    {"approval.copy", "【{process}】{actor} 抄送给您", "[{process}] Copied to you by {actor}"},
    {"approval.nudge", "【{process}】{actor} 催您办理", "[{process}] {actor} asks you to act soon"},
    {"approval.remind", "【{process}】超时提醒：{step}", "[{process}] Reminder: {step}"},
    {"approval.escalate", "【{process}】已超时，升级给您：{step}", "[{process}] Overdue and escalated to you: {step}"},
    {"approval.alert", "【{process}】超时告警，请介入：{step}", "[{process}] Overdue, please step in: {step}"},
    {"approval.skip", "【{process}】无需再处理：{step}", "[{process}] No longer needed: {step}"},
    {"approval.timeout", "【{process}】已超时跳过：{step}", "[{process}] Timed out and skipped: {step}"},
    {"approval.suspend", "【{process}】流程已挂起", "[{process}] Suspended"},
    {"approval.resume", "【{process}】流程已恢复", "[{process}] Resumed"},
    {"approval.terminate", "【{process}】流程已终止", "[{process}] Terminated"},
    {"details",
     "说明：{comment}\n操作人：{actor}\n单号：{businessKey}\n发起人：{starter}\n截止：{due}\n实例：{instanceId}",
     "Comment: {comment}\nBy: {actor}\nReference: {businessKey}\nStarted by: {starter}\nDue: {due}\n"
     "Instance: {instanceId}"},
    {"digest", "您有 {count} 条流程通知", "You have {count} notices"},
    {"more", "另有 {count} 条未列出", "And {count} more"},
});

constexpr auto field_names =
    std::to_array<std::string_view>({"process", "businessKey", "instanceId", "starter", "step", "taskId", "due",
                                     "actor", "comment", "to", "from", "count"});

const Template* find_template(std::string_view name) {
    const auto* found =
        std::find_if(built_in.begin(), built_in.end(), [&](const Template& each) { return each.name == name; });
    return found == built_in.end() ? nullptr : found;
}

bool is_language(std::string_view name) { return name == "zh" || name == "en"; }

/// Reads up to and including the next `{name}`.
bool next_field(re2::StringPiece& rest, std::string& before, std::string& name) {
    static const RE2 field(R"((?s)(.*?)\{(\w+)\})");
    return RE2::Consume(&rest, field, &before, &name);
}

/// With its line end, or empty if it is left out.
std::string filled_line(std::string_view line, const NoticeFields& fields) {
    re2::StringPiece rest(line.data(), line.size());
    std::string filled;
    bool has_content = false;
    for (std::string before, name; next_field(rest, before, name);) {
        const auto value = fields.find(name);
        filled += before;
        if (value == fields.end() || value->second.empty()) continue;
        filled += value->second;
        has_content = true;
    }
    const bool has_fields = rest.size() < line.size();
    return has_fields && !has_content ? "" : filled.append(rest.data(), rest.size()) + "\n";
}

}  // namespace

std::vector<std::string_view> notice_events() {
    std::vector<std::string_view> events;
    for (const Template& each : built_in) {
        if (each.name.find('.') != std::string_view::npos) events.push_back(each.name);
    }
    return events;
}

void check_template(std::string_view language, std::string_view name, const std::string& text) {
    if (!is_language(language)) fail(Fault::Invalid, "expected the language zh or en, found {}", quote(language));
    if (!find_template(name)) fail(Fault::Invalid, "{} is neither an event nor details, digest or more", quote(name));
    re2::StringPiece rest(text);
    for (std::string before, field; next_field(rest, before, field);) {
        if (std::find(field_names.begin(), field_names.end(), field) != field_names.end()) continue;
        fail(Fault::Invalid, "the field {} is none of {}", quote(field), fmt::join(field_names, ", "));
    }
}

Wording::Wording(const NoticeSettings& settings, std::string_view language)
    : settings_(settings), language_(to_lower(language).substr(0, 2)) {
    if (!is_language(language_)) language_ = settings.language;
}

std::string Wording::fill(std::string_view name, const NoticeFields& fields) const {
    std::string filled;
    for (std::string_view rest = text_of(name); !rest.empty();) {
        const std::size_t end = std::min(rest.find('\n'), rest.size());
        filled += filled_line(rest.substr(0, end), fields);
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return std::string(trim(filled));
}

std::string Wording::notice(std::string_view event, const NoticeFields& fields) const {
    std::string text = fill(event, fields);
    if (text_of(event).find('\n') != std::string_view::npos) return text;
    return std::string(trim(text + "\n" + fill("details", fields)));
}

std::string_view Wording::text_of(std::string_view name) const {
    if (const auto own = settings_.templates.find(language_); own != settings_.templates.end()) {
        if (const auto text = own->second.find(std::string(name)); text != own->second.end()) return trim(text->second);
    }
    // A newer node may have queued an event that this one has no words for.
    const Template* known = find_template(name);
    return !known ? name : language_ == "zh" ? known->chinese : known->english;
}

}  // namespace sluice::runtime
