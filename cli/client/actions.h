#pragma once

#include "cli/client/verbs.h"

/// What each verb does, as `Verb::run`.
namespace sluice::cli::actions {

int deploy(const Arguments& arguments);
int start(const Arguments& arguments);

int status(const Arguments& arguments);
int logs(const Arguments& arguments);
int dead_letters(const Arguments& arguments);

int continue_node(const Arguments& arguments);
int retry(const Arguments& arguments);
int force_pass(const Arguments& arguments);
int rewind(const Arguments& arguments);
int cancel(const Arguments& arguments);

int call_back(const Arguments& arguments);

}  // namespace sluice::cli::actions
