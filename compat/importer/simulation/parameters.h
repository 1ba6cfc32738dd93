#pragma once

#include "compat/importer/transfer.h"

namespace sluice::importer {

/// Copies process_node_param, if the source has it. Of several rows for one node of one run, the latest counts.
void copy_parameters(const Transfer& transfer);

}  // namespace sluice::importer
