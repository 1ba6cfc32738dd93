#pragma once

#include <cstddef>

/// What a deployment may hold. Each is refused with a message that states the limit.
namespace sluice::bpmn {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

inline constexpr std::size_t max_archive_entries = 10'000;
/// All entries of an archive together, once inflated.
inline constexpr std::size_t max_unpacked_bytes = 128 * mebibyte;

/// For one BPMN file. Opening and closing tags both count.
inline constexpr std::size_t max_model_bytes = 32 * mebibyte;
inline constexpr std::size_t max_xml_tags = 1'000'000;
inline constexpr int max_xml_depth = 256;
inline constexpr std::size_t max_xml_attributes = 1'000;

inline constexpr std::size_t max_processes = 10'000;
/// Nodes and sequence flows in all processes of a deployment, once chains are expanded.
inline constexpr std::size_t max_flow_elements = 200'000;
/// For one process. Each of them keeps a bit for every node.
inline constexpr std::size_t max_inclusive_gateways = 2'000;

/// In characters, as wide as Flowable's columns: ids, the target namespace, and the names of processes, messages and
/// signals; a process's documentation.
inline constexpr std::size_t max_name_length = 255;
inline constexpr std::size_t max_documentation_length = 2'000;

/// Further problems are only counted.
inline constexpr std::size_t max_listed_problems = 1'000;

}  // namespace sluice::bpmn
