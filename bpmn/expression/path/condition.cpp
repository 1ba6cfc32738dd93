#include "bpmn/expression/path/condition.h"

#include <algorithm>

#include "bpmn/error.h"
#include "bpmn/expression/path/parser.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

constexpr std::size_t longest_source = 1000;

}  // namespace

bool is_path_condition(std::string_view source) {
    return std::min(source.find("$."), source.find("$[")) < std::min(source.find("${"), source.find("#{"));
}

Expression path_condition(std::string_view source) {
    return {source, [root = parse_path_condition(source), shown = abbreviate(source, longest_source)](Names& names) {
                try {
                    return evaluate_term(root, names);
                } catch (const Error& error) {
                    if (error.fault() != Fault::Execution) throw;
                    fail(Fault::Invalid, "Cannot decide the condition {}: {}", shown, error.what());
                }
            }};
}

}  // namespace sluice::bpmn
