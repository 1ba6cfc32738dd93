#include <map>

#include "compat/importer/history.h"
#include "compat/importer/reconcile.h"
#include "compat/importer/root_rows.h"
#include "compat/importer/row_counts.h"
#include "compat/importer/running/translate.h"
#include "compat/importer/simulation/attempts.h"
#include "compat/importer/simulation/runs.h"

namespace sluice::importer {
namespace {

using runtime::Root;
using runtime::store::BulkLoad;
using runtime::store::PlainRows;
using runtime::store::SqlType;

class RootCopier {
public:
    RootCopier(const Transfer& transfer, Definitions& definitions)
        : transfer_(transfer),
          definitions_(definitions),
          streams_(transfer.source),
          surroundings_{[&definitions](const Id& id) { return definitions.model(id); },
                        [this](const std::string& text) { transfer_.report.notices.add(text, source_.id); }, ids_,
                        transfer.now, transfer.options.source.zone_name},
          former_links_("sluice_former_link", {{"id_"},
                                               {"task_id_"},
                                               {"type_"},
                                               {"user_id_"},
                                               {"create_time_", SqlType::Timestamp},
                                               {"end_time_", SqlType::Timestamp}}) {
        count_source_rows(transfer.source, transfer.report);
        stream_root_rows(transfer.source, streams_, source_, transfer.report.notices);
        stream_attempts(transfer, streams_, attempts_);
    }

    void copy_all() {
        Report& report = transfer_.report;
        const std::int64_t total = report.tables["act_hi_procinst"].source;
        std::int64_t done = 0;
        transfer_.options.progress("Waiting for Flowable's database to sort its rows", 0, 0);
        while (std::optional<Id> id = streams_.next()) {
            source_.id = std::move(*id);
            done += static_cast<std::int64_t>(source_.past_instances.size());
            copy_or_block();
            source_ = {};
            attempts_.clear();
            transfer_.options.progress("Copying instances", done, total);
        }
        count_left_out(streams_.passed_over(), "of other engines, or of nothing that exists", report);
        transfer_.load.add(former_links_.take());
    }

private:
    void copy_or_block() {
        Root root(source_.id);
        std::vector<FormerLink> former;
        std::unique_ptr<const runtime::store::Writes> encoded;
        try {
            reconcile(source_, definitions_, transfer_);
            source_.is_running() ? translate_running(source_, root, surroundings_)
                                 : pack_ended_activities(source_, root);
            former = pack_history(source_, root);
            add_attempts(attempts_, root, transfer_.options, surroundings_);
            encoded = BulkLoad::encode(root);
        } catch (const Error& error) {
            if (error.fault() == Fault::Unavailable) throw;
            transfer_.report.blocked.add(error.what(), source_.id);
            return count_left_out(streams_.taken(), "blocked", transfer_.report);
        }
        transfer_.load.add(std::move(encoded));
        count_differences(streams_.taken(), root, former.size(), transfer_.report);
        keep_visit_ids(root);
        store(former);
        add_run(root, definitions_, transfer_.load);
    }

    void keep_visit_ids(const Root& root) {
        std::map<Id, std::vector<std::pair<int, std::string_view>>> by_instance;
        for (const runtime::Execution* execution : root.executions.all())
            by_instance.try_emplace(execution->instance_id);
        for (const SourceActivity& activity : source_.activities) {
            if (activity.visit_number > 0)
                by_instance[activity.instance_id].emplace_back(activity.visit_number, activity.id);
        }
        for (const auto& [instance_id, ids] : by_instance) transfer_.load.keep_visit_ids(instance_id, ids);
    }

    void store(const std::vector<FormerLink>& former) {
        for (const auto& [link, end] : former) {
            former_links_ << link.id << link.task_id << link.type << (link.user.empty() ? Text() : link.user)
                          << link.create_time << end;
        }
        transfer_.load.drain_if_full(former_links_);
    }

    const Transfer& transfer_;
    Definitions& definitions_;
    RootStreams streams_;
    SourceRoot source_;
    SourceAttempts attempts_;
    runtime::IdSource ids_;
    Surroundings surroundings_;
    PlainRows former_links_;
};

}  // namespace

void copy_roots(const Transfer& transfer, Definitions& definitions) { RootCopier(transfer, definitions).copy_all(); }

}  // namespace sluice::importer
