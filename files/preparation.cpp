#include "files/preparation.h"

#include "bpmn/error.h"
#include "files/inputs.h"
#include "files/run_directory.h"

namespace sluice::files {

void prepare_attempt(runtime::Engine& engine, const FileSettings& settings, runtime::Work& work) {
    try {
        const std::optional<Place> place = locate(engine, work);
        if (!place) return;
        RunDirectory run(settings, place->run_id);
        run.begin_attempt(*place);
        const std::string input = stage_inputs(run, *place);
        run.prune(*place);

        const std::string output = run.output(place->slot);
        work.input_dir = run.local(input);
        work.output_dir = run.local(output);
        work.cluster_input_dir = run.on_cluster(input);
        work.cluster_output_dir = run.on_cluster(output);
    } catch (const Error& error) {
        fail(Fault::Execution, "Cannot prepare the directories of '{}'. {}", work.node_id, error.what());
    }
}

}  // namespace sluice::files
