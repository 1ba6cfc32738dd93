#include "runtime/engine/keyed_request.h"

#include <thread>

#include "runtime/seal.h"

namespace sluice::runtime {
namespace {

using namespace std::chrono_literals;

constexpr auto patience_with_first = 30s;

thread_local KeyedRequest* serving = nullptr;

}  // namespace

KeyedRequest::KeyedRequest(Engine& engine, const std::string& key, const std::string& content)
    : engine_(engine), seal_(seal_for(key)), record_{digest(seal_), digest(seal_ + content)} {}

KeyedRequest::~KeyedRequest() {
    serving = nullptr;
    store::before_next_query({});
    held_.reset();
    if (locked_) engine_.request_locks_->unlock(record_.id);
}

KeyedRequest* KeyedRequest::current() { return serving; }

KeyedRequest::Answer KeyedRequest::answer(const std::function<Answer()>& serve) {
    await_turn();
    serving = this;
    while (true) {
        if (std::optional<Answer> earlier = earlier_answer()) return std::move(*earlier);
        try {
            commands_ = 0;
            Answer answer = serve();
            keep(answer);
            return answer;
        } catch (const Beaten&) {
            continue;
        }
    }
}

/// The key's row alone keeps a repeat from committing. This also keeps it from calling the outside beside the first.
void KeyedRequest::await_turn() {
    const auto deadline = std::chrono::steady_clock::now() + patience_with_first;
    for (auto pause = 1ms; !engine_.request_locks_->try_lock(record_.id); pause = std::min(2 * pause, 100ms)) {
        if (std::chrono::steady_clock::now() > deadline) {
            fail(Fault::Unavailable, "The first request with this Idempotency-Key is still being served");
        }
        std::this_thread::sleep_for(pause);
    }
    locked_ = true;
}

std::optional<KeyedRequest::Answer> KeyedRequest::earlier_answer() const {
    const auto earlier = store::find_request(engine_.database(), record_.id, engine_.clock().now());
    if (!earlier) return std::nullopt;
    if (earlier->fingerprint != record_.fingerprint) {
        fail(Fault::Conflict, "This Idempotency-Key was used for another request");
    }
    if (!earlier->answer) {
        fail(Fault::Conflict,
             "The request with this Idempotency-Key has been carried out, but the server stopped before it had an "
             "answer. It is not carried out again.");
    }
    return Answer{.bytes = opened(*earlier->answer, seal_), .repeated = true};
}

void KeyedRequest::execute(Caller caller, const std::function<void(Command&)>& body) {
    if (held_) commit_held();
    caller.idempotency_key = fmt::format("{}/{}", record_.fingerprint, ++commands_);
    std::unique_ptr<Command> command =
        beaten_ && held_number_ == commands_ ? std::move(beaten_) : std::make_unique<Command>(engine_, Caller());
    command->caller_ = std::move(caller);
    do {
        engine_.prepare(*command, body);
        if (!recorded_ && command->has_changes()) {
            held_ = std::move(command);
            held_number_ = commands_;
            record_.answer.reset();
            return store::before_next_query([this] { commit_held(); });
        }
    } while (!engine_.commit(*command));
}

void KeyedRequest::before_reading_catalogue() {
    if (held_ && held_->raises_catalogue_) commit_held();
}

void KeyedRequest::keep(const Answer& answer) {
    if (answer.refusal && !held_ && !recorded_) return;
    // An answer may hold a secret that the database otherwise has only as a hash.
    record_.answer = sealed(answer.bytes, seal_);
    if (recorded_) return store::store_answer(engine_.database(), record_);
    if (!held_) {
        held_ = std::make_unique<Command>(engine_, Caller());
        held_number_ = 0;
        engine_.prepare(*held_, [](Command& /*nothing*/) {});
    }
    commit_held();
}

void KeyedRequest::commit_held() {
    store::before_next_query({});
    std::unique_ptr<Command> command = std::move(held_);
    const Time now = engine_.clock().now();
    record_.expires = now + request_key_lifetime;
    command->also(store::add_request(record_, now));
    recorded_ = engine_.commit(*command);
    if (recorded_) return;
    command->end();
    beaten_ = std::move(command);
    throw Beaten();
}

}  // namespace sluice::runtime
