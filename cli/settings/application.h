#pragma once

#include <string>

#include "cli/settings.h"

/// The settings that fit Sluice to an existing simulation application. Each throws Fault::Invalid.
namespace sluice::cli {

/// These take `STANDARD=THEIRS`.
void rename_endpoint(Settings& settings, const std::string& text);
void rename_request_field(Settings& settings, const std::string& text);
void rename_envelope_field(Settings& settings, const std::string& text);
void rename_data_field(Settings& settings, const std::string& text);
void rename_value(Settings& settings, const std::string& text);
void add_handler_setting(Settings& settings, const std::string& text);

void add_handler_place(Settings& settings, const std::string& text);

/// `mapping` is one table of `[handlers]`, as JSON.
void check_handler(const std::string& mapping);

}  // namespace sluice::cli
