#include "runtime/store/committer.h"

#include <semaphore.h>

#include <algorithm>
#include <exception>

#include "bpmn/value/text.h"

namespace sluice::runtime::store {
namespace {

/// One batch can run while another waits for the disk. More writers only make the batches smaller.
constexpr int writer_count = 2;
constexpr std::size_t most_commands = 256;
constexpr std::size_t most_bytes = 4UL << 20;

constexpr std::string_view stale = "SL001";
constexpr std::string_view deadlock = "40P01";

Outcome outcome_of(const SqlError& error) {
    if (error.message == "catalogue") return Outcome::StaleCatalogue;
    return error.message == "leases" ? Outcome::LeaseLost : Outcome::StaleRoot;
}

}  // namespace

/// A waiting command. It is woken once: with its outcome, or with a writer to lead the next batch.
struct Committer::Entry {
    explicit Entry(const Writes& command_writes) : writes(command_writes), bytes(writes.bytes()) {
        sem_init(&woken, 0, 0);
    }
    ~Entry() { sem_destroy(&woken); }
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;

    const Writes& writes;
    std::size_t bytes;
    // Unlike std::binary_semaphore, this may be destroyed as soon as its wait returns.
    sem_t woken{};
    Writer* writer = nullptr;
    Outcome outcome = Outcome::Committed;
    std::exception_ptr failure;
};

Committer::Committer(const std::string& url, const std::string& node, IdSource& ids) {
    for (int count = 0; count < writer_count; ++count) free_.push_back(&writers_.emplace_back(url, node, ids.next()));
}

Outcome Committer::commit(const Writes& writes) {
    Entry entry(writes);
    std::unique_lock lock(mutex_);
    if (free_.empty()) {
        waiting_.push_back(&entry);
        lock.unlock();
        while (sem_wait(&entry.woken) != 0) {
        }
    } else {
        entry.writer = free_.back();
        free_.pop_back();
        lock.unlock();
    }

    if (entry.writer) {
        const Batch batch = gather(entry);
        settle(*entry.writer, batch);
        pass_on(*entry.writer);
        for (Entry* follower : std::span(batch).subspan(1)) sem_post(&follower->woken);
    }
    if (entry.failure) std::rethrow_exception(entry.failure);
    return entry.outcome;
}

Committer::Batch Committer::gather(Entry& leader) {
    Batch batch{&leader};
    std::size_t bytes = leader.bytes;
    const std::lock_guard lock(mutex_);
    while (!leader.writes.raises_catalogue && !waiting_.empty() && batch.size() < most_commands) {
        Entry* next = waiting_.front();
        bytes += next->bytes;
        if (next->writes.raises_catalogue || next->writes.catalogue != leader.writes.catalogue || bytes > most_bytes)
            break;
        batch.push_back(next);
        waiting_.pop_front();
    }
    return batch;
}

void Committer::pass_on(Writer& writer) {
    std::unique_lock lock(mutex_);
    if (waiting_.empty()) return free_.push_back(&writer);
    Entry* next = waiting_.front();
    waiting_.pop_front();
    lock.unlock();
    next->writer = &writer;
    sem_post(&next->woken);
}

void Committer::settle(Writer& writer, Batch batch) {
    if (batch.empty()) return;
    std::vector<const Writes*> writes;
    writes.reserve(batch.size());
    for (const Entry* entry : batch) writes.push_back(&entry->writes);
    try {
        writer.commit(writes);
    } catch (const SqlError& error) {
        const bool may_rerun = error.state == stale || error.state == deadlock;
        const std::vector<std::string> ids = split(error.detail, '\n');
        const auto losers = std::erase_if(batch, [&](Entry* entry) {
            const bool named =
                std::any_of(ids.begin(), ids.end(), [&](const Id& id) { return entry->writes.depends_on(id); });
            const bool lost = may_rerun && (named || writes.size() == 1 || error.message == "catalogue");
            if (lost) entry->outcome = outcome_of(error);
            return lost;
        });
        if (losers > 0) return settle(writer, batch);
        if (batch.size() == 1) {
            batch.front()->failure = std::current_exception();
            return;
        }
        const auto middle = batch.begin() + static_cast<std::ptrdiff_t>(batch.size() / 2);
        settle(writer, Batch(batch.begin(), middle));
        settle(writer, Batch(middle, batch.end()));
    } catch (const std::exception&) {
        for (Entry* entry : batch) entry->failure = std::current_exception();
    }
}

}  // namespace sluice::runtime::store
