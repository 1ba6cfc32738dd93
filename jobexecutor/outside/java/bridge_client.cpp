#include "jobexecutor/outside/java/bridge_client.h"

#include "runtime/commands/job_run.h"
#include "runtime/delegates/requests.h"
#include "runtime/log.h"

namespace sluice::jobexecutor {
namespace {

/// How many of the application's own requests one node serves at once.
constexpr int desks = 16;
constexpr std::size_t most_idle_links = 128;
constexpr std::chrono::milliseconds reconnect_pause{250};
constexpr std::chrono::seconds job_pause{1};

}  // namespace

class BridgeClient::Call final : public runtime::Conversation {
public:
    explicit Call(BridgeClient& client) : client_(client) {}

    std::string exchange(const std::string& message) override {
        if (!link_) link_ = client_.take_link();
        try {
            link_->send(message);
            return link_->receive();
        } catch (const Error& error) {
            fail(Fault::Execution, "The Java bridge was lost during a call: {}", error.what());
        }
    }

    void finish() override { client_.keep_link(std::move(link_)); }

private:
    BridgeClient& client_;
    std::unique_ptr<BridgeLink> link_;
};

BridgeClient::BridgeClient(BridgeSettings settings, runtime::Engine& engine)
    : settings_(std::move(settings)), engine_(engine) {
    engine.bridge = this;
}

BridgeClient::~BridgeClient() { close(); }

void BridgeClient::open() {
    for (int index = 0; index < desks; ++index) threads_.emplace_back(&BridgeClient::staff_desk, this, index == 0);
}

void BridgeClient::close() {
    std::unique_lock lock(mutex_);
    stopping_ = true;
    for (const BridgeLink* desk : desks_) desk->interrupt();
    changed_.notify_all();
    lock.unlock();
    threads_.clear();
}

std::shared_ptr<runtime::Conversation> BridgeClient::converse() { return std::make_shared<Call>(*this); }

bool BridgeClient::has_bean(std::string_view name) const {
    const std::lock_guard lock(mutex_);
    return beans_.contains(name);
}

std::string BridgeClient::trouble() const {
    const std::lock_guard lock(mutex_);
    return trouble_;
}

std::unique_ptr<BridgeLink> BridgeClient::connect(BridgeLink::Role role) {
    std::unique_ptr<BridgeLink> link;
    std::string trouble;
    try {
        link = std::make_unique<BridgeLink>(settings_, role);
    } catch (const Error& error) {
        trouble =
            fmt::format("The Java bridge at {}:{} cannot be reached: {}", settings_.host, settings_.port, error.what());
    }
    const std::lock_guard lock(mutex_);
    if (std::exchange(trouble_, trouble) != trouble && !stopping_) {
        if (link) log::info("The Java bridge is connected");
        if (!link && !settings_.as_child) log::warn("{}", trouble);
        changed_.notify_all();
    }
    if (!link) throw runtime::Postponed(trouble, job_pause);
    beans_ = std::move(link->beans);
    return link;
}

std::unique_ptr<BridgeLink> BridgeClient::take_link() {
    std::unique_lock lock(mutex_);
    while (!idle_.empty()) {
        std::unique_ptr<BridgeLink> link = std::move(idle_.back());
        idle_.pop_back();
        if (link->is_alive()) return link;
    }
    lock.unlock();
    return connect(BridgeLink::Role::Caller);
}

void BridgeClient::keep_link(std::unique_ptr<BridgeLink> link) {
    const std::lock_guard lock(mutex_);
    if (link && idle_.size() < most_idle_links) idle_.push_back(std::move(link));
}

void BridgeClient::staff_desk(bool keeps_trying) {
    std::unique_lock lock(mutex_);
    while (true) {
        if (!keeps_trying) changed_.wait(lock, [&] { return stopping_ || trouble_.empty(); });
        if (stopping_) return;
        lock.unlock();
        try {
            serve(*connect(BridgeLink::Role::Desk));
        } catch (const runtime::Postponed&) {
            // `trouble_` has the cause.
        }
        lock.lock();
        changed_.wait_for(lock, reconnect_pause, [&] { return stopping_; });
    }
}

void BridgeClient::serve(BridgeLink& desk) {
    std::unique_lock lock(mutex_);
    if (stopping_) return;
    desks_.insert(&desk);
    lock.unlock();
    try {
        while (true) desk.send(runtime::reply_to(engine_, desk.receive()));
    } catch (const Error&) {
        lock.lock();
        desks_.erase(&desk);
    }
}

}  // namespace sluice::jobexecutor
