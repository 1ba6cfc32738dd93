#include "runtime/messages/post_office.h"

#include "runtime/log.h"

namespace sluice::runtime {
namespace {

using namespace std::chrono_literals;
using Steady = std::chrono::steady_clock;

/// A delivery runs the process on, which may wait for the outside.
constexpr std::size_t most_rounds = 32;
constexpr Steady::duration survey_interval = 1s;
/// With very many messages, surveys become rarer, and take at most this share of the time.
constexpr int survey_share = 20;

}  // namespace

PostOffice::PostOffice(Engine& engine) : engine_(engine) {
    engine.add_observer(*this);
    dispatcher_ = std::jthread([this](const std::stop_token& stop) { dispatch(stop); });
}

PostOffice::~PostOffice() { close(); }

void PostOffice::close() {
    dispatcher_ = {};
    rounds_.clear();
}

Receipt PostOffice::post(Caller caller, const Posting& posting) {
    Receipt receipt = post_message(engine_, std::move(caller), posting);
    if (receipt.instance_id.empty()) {
        has_messages_ = true;
        look_at(posting.mailbox);
    }
    return receipt;
}

void PostOffice::committed(const Root& root) {
    if (!has_messages_) return;
    for (const auto& change : root.subscriptions.changes()) {
        const Subscription& added = *change.after;
        const Execution* instance = added.gone ? nullptr : root.executions.find(added.instance_id);
        if (added.type == "message" && instance && instance->business_key) {
            look_at({added.name, added.tenant, *instance->business_key});
        }
    }
}

void PostOffice::look_at(store::Mailbox mailbox) {
    const std::lock_guard lock(mutex_);
    wanted_.insert(std::move(mailbox));
    has_news_ = true;
    changed_.notify_one();
}

void PostOffice::dispatch(const std::stop_token& stop) {
    for (Steady::time_point next_survey; !stop.stop_requested();) {
        try {
            if (const Steady::time_point began = Steady::now(); began >= next_survey) {
                next_survey = began + survey_interval;
                survey();
                next_survey = std::max(next_survey, began + survey_share * (Steady::now() - began));
            }
            start_rounds(stop);
        } catch (const std::exception& error) {
            if (engine_.is_connected()) log::warn("Waiting messages could not be looked at. {}", error.what());
        }
        std::unique_lock lock(mutex_);
        changed_.wait_until(lock, stop, next_survey, [&] { return std::exchange(has_news_, false); });
    }
}

void PostOffice::survey() {
    store::Database& database = engine_.database();
    has_messages_ = store::has_messages(database);
    if (!has_messages_) return;
    const Time now = engine_.clock().now();
    store::forget_messages(database, now - delivery_grace);
    for (store::Mailbox& mailbox : store::awaited_mailboxes(database, now)) look_at(std::move(mailbox));
}

void PostOffice::start_rounds(const std::stop_token& stop) {
    const std::lock_guard lock(mutex_);
    for (const store::Mailbox& mailbox : std::exchange(finished_, {})) rounds_.erase(mailbox);
    for (auto next = wanted_.begin(); next != wanted_.end() && rounds_.size() < most_rounds;) {
        if (rounds_.contains(*next)) {
            ++next;
        } else {
            rounds_.emplace(*next, std::async(std::launch::async, &PostOffice::make_round, this, *next, stop));
            next = wanted_.erase(next);
        }
    }
}

void PostOffice::make_round(const store::Mailbox& mailbox, const std::stop_token& stop) {
    try {
        while (!stop.stop_requested() && deliver_next(engine_, mailbox)) {
        }
    } catch (const std::exception& error) {
        log::warn("The messages named '{}' are left to the next survey. {}", mailbox.name, error.what());
    }
    const std::lock_guard lock(mutex_);
    finished_.push_back(mailbox);
    has_news_ = true;
    changed_.notify_one();
}

}  // namespace sluice::runtime
