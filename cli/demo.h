#pragma once

#include "cli/node.h"

namespace sluice::cli {

/// Gives the demo a data folder and a password of its own, and lists its solver as a command.
void prepare_demo(Settings& settings);

/// Runs the sample flow through the HTTP API and prints each step. Throws if one goes otherwise than it should.
/// With `staying`, it ends by saying how to go on.
void run_demo(Node& node, const Settings& settings, bool staying);

}  // namespace sluice::cli
