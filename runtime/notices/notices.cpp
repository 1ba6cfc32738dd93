#include "runtime/notices/notices.h"

#include <map>
#include <vector>

#include "runtime/approvals/settings.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/notices/channel.h"
#include "runtime/notices/happenings.h"
#include "runtime/notices/letters.h"
#include "runtime/notices/pacing.h"
#include "runtime/store/notices.h"
#include "runtime/webhooks/webhooks.h"

namespace sluice::runtime {
namespace {

constexpr std::string_view courier_handler = "sluice-notice-courier";
constexpr std::string_view message_handler = "sluice-notice";

const Channel& channel_of(const Job& job) {
    return job.element_id == mail_channel.name ? mail_channel : dingtalk_channel;
}

Job job_in_lane(Command& command, std::string_view handler, const Channel& channel, const std::string& lane) {
    Job job = new_job(command, handler);
    job.element_id = channel.name;
    job.configuration = lane;
    return job;
}

/// The notices of one commit.
class Batch {
public:
    explicit Batch(Command& command) : command_(command) {}

    void add(const Channel& channel, const Happening& happening) {
        const std::string fields = pack_fields(happening.fields);
        for (const std::string& user : happening.people) {
            const std::string lane = channel.lane_of(user);
            notices_.push_back({lane, user, std::string(happening.event), fields, courier_of(channel, lane)});
        }
    }

    void queue() {
        if (!notices_.empty()) command_.also(store::add_notices(notices_));
    }

private:
    /// A courier goes by its correlation id, which stays the same when it is put off.
    const Id& courier_of(const Channel& channel, const std::string& lane) {
        Id& courier = couriers_[lane];
        if (!courier.empty()) return courier;
        Job job = job_in_lane(command_, courier_handler, channel, lane);
        courier = job.correlation_id;
        send_patiently(command_, std::move(job));
        return courier;
    }

    Command& command_;
    std::map<std::string, Id> couriers_;
    std::vector<store::QueuedNotice> notices_;
};

void run_courier(Command& command, const Job& job, const NoticeSettings& settings) {
    const Channel& channel = channel_of(job);
    const std::string lane = job.configuration.value_or("");
    const Id& courier = job.correlation_id;
    store::Database& database = command.database();
    const store::Load load = store::load_of(database, courier);
    if (!load.has_taken) {
        // Another courier has taken these along.
        if (!load.has_waiting) return;
        if (!await_turn(command, job, channel.pace_of(lane))) return;
        // The command runs again after this call, and reads the load afresh.
        command.call_outside("take", [&database, &channel, lane, courier, now = command.now()](const std::string&) {
            store::take_notices(database, lane, courier, channel.most_people, now);
            return std::string();
        });
    }
    if (load.has_waiting) put_off(command, job, command.now());
    if (!load.has_taken) return;

    command.also(store::delete_taken_notices(courier));
    Job message = job_in_lane(command, message_handler, channel, lane);
    message.payload = channel.compose(letters_of(database, courier, settings));
    if (message.payload) send_patiently(command, std::move(message));
}

}  // namespace

void Notices::before_commit(Command& command) {
    Batch batch(command);
    for (const Id& id : command.held_roots()) {
        Run run(command, command.root(id));
        const std::vector<Happening> happenings = happenings_of(run, settings_.zone);
        for (const Happening& each : without_repeats(happenings, settings_.mail_events)) batch.add(mail_channel, each);
        for (const Happening& each : without_repeats(happenings, settings_.dingtalk_events)) {
            batch.add(dingtalk_channel, each);
        }
    }
    batch.queue();
}

bool is_notice_job(const Job& job) { return job.handler == courier_handler || job.handler == message_handler; }

void run_notice_job(Command& command, const Job& job) {
    const NoticeSettings& settings = command.engine().approvals->notices;
    if (job.handler == courier_handler) return run_courier(command, job, settings);
    channel_of(job).send(command, job, settings);
}

}  // namespace sluice::runtime
