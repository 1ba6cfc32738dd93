#include "runtime/commands/migrations.h"

#include "bpmn/value/text.h"
#include "runtime/commands/definitions.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/migration/migrate.h"
#include "runtime/store/batches.h"
#include "runtime/store/roots.h"

namespace sluice::runtime {
namespace {

constexpr std::chrono::seconds review_pause{5};

/// The running instances of the definition, with their turns taken.
std::vector<Found<Execution>> take_instances(Command& command, const Id& definition_id) {
    const std::vector<Id> root_ids = store::roots_of_definitions(command.database(), {definition_id});
    command.take(root_ids);
    std::vector<Found<Execution>> found;
    for (const Id& id : root_ids) {
        Root& root = command.root(id);
        for (const Execution* each : root.executions.all()) {
            if (each->is_instance() && each->definition_id == definition_id) found.push_back({root, *each});
        }
    }
    return found;
}

/// A batch's jobs name their batch or part in their configuration, and have no retries.
Job new_batch_job(Command& command, std::string_view handler, const Id& subject, const std::string& tenant) {
    Job job = new_job(command, handler);
    job.configuration = subject;
    job.tenant = tenant;
    job.retries = 0;
    return job;
}

void schedule_review(Command& command, const Id& batch_id, const std::string& tenant) {
    Job job = new_batch_job(command, handlers::batch_status, batch_id, tenant);
    job.type = JobType::Timer;
    job.due_date = command.now() + review_pause;
    Root& root = command.new_root(job.id);
    add_job(root, std::move(job));
}

}  // namespace

void migrate_instance(Engine& engine, Caller caller, const Id& instance_id, std::string_view document) {
    const MigrationDocument read = read_migration_document(document);
    engine.run(std::move(caller), [&](Command& command) {
        const Found<Execution> found = command.instance(instance_id);
        Run run(command, found);
        migrate(run, found.row, target_of(command, read), read);
    });
}

void migrate_definition(Engine& engine, Caller caller, const Id& definition_id, std::string_view document) {
    const MigrationDocument read = read_migration_document(document);
    engine.run(std::move(caller), [&](Command& command) {
        const Definition source = require_definition(command.catalogue(), definition_id);
        const Definition target = target_of(command, read);
        for (const Found<Execution>& found : take_instances(command, source.id)) {
            if (found.row.gone) continue;
            Run run(command, found);
            try {
                migrate(run, found.row, target, read);
            } catch (const Error& error) {
                fail(error.fault(), "The process instance '{}': {}", found.row.id, error.what());
            }
        }
    });
}

void start_migration_batch(Engine& engine, Caller caller, const Id& definition_id, std::string_view document) {
    const MigrationDocument read = read_migration_document(document);
    engine.run(std::move(caller), [&](Command& command) {
        const Definition source = require_definition(command.catalogue(), definition_id);
        const std::vector<Found<Execution>> instances = take_instances(command, source.id);
        const store::Batch batch{.id = command.new_id(),
                                 .source_id = source.id,
                                 .target_id = target_of(command, read).id,
                                 .tenant = source.tenant,
                                 .document = std::string(document),
                                 .create_time = command.now()};
        std::vector<Id> part_ids;
        std::vector<Id> instance_ids;
        for (const Found<Execution>& found : instances) {
            instance_ids.push_back(found.row.id);
            Job job =
                new_batch_job(command, handlers::migration, part_ids.emplace_back(command.new_id()), batch.tenant);
            job.instance_id = job.execution_id = found.row.id;
            add_job(found.root, std::move(job));
        }
        command.also(store::insert_batch(batch));
        command.also(store::insert_batch_parts(batch.id, part_ids, instance_ids));
        schedule_review(command, batch.id, batch.tenant);
    });
}

void delete_batch(Engine& engine, Caller caller, const Id& id) {
    engine.run(std::move(caller), [&](Command& command) {
        command.also(store::delete_batch(store::get(command.database(), store::batches(), id).id));
    });
}

void run_batch_part(Run& run, const Job& job) {
    Command& command = run.command;
    const Id part_id = job.configuration.value_or("");
    const std::optional<store::Batch> batch = store::batch_of_part(command.database(), part_id);
    if (!batch) return;
    const Execution& instance = *run.root.executions.find(job.instance_id);
    const MigrationDocument document = read_migration_document(batch->document);
    const Definition target = require_definition(command.catalogue(), batch->target_id);
    try {
        // As in Flowable, a missing mapping is the part's result, and no failure of its job.
        static_cast<void>(plan_migration(run.root, instance, command.model(run.root, target.id), document));
    } catch (const Error& error) {
        if (error.fault() != Fault::Invalid) throw;
        return fail_batch_part(run, job, error.what());
    }
    migrate(run, instance, target, document);
    command.also(store::finish_batch_part(part_id, {}, command.now()));
}

void fail_batch_part(Run& run, const Job& job, std::string_view cause) {
    run.root.jobs.remove(job);
    run.command.also(store::finish_batch_part(job.configuration.value_or(""), printable(cause), run.command.now()));
}

void review_batch(Run& run, const Job& job) {
    const Id batch_id = job.configuration.value_or("");
    if (store::has_work_left(run.command.database(), batch_id))
        return schedule_review(run.command, batch_id, job.tenant);
    run.command.also(store::finish_batch(batch_id, run.command.now()));
}

}  // namespace sluice::runtime
