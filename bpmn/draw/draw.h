#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

/// Pictures of processes.
namespace sluice::bpmn::draw {

/// Shapes and lines in one picture.
inline constexpr std::size_t max_drawn_elements = 10'000;
/// A PNG that would be larger is scaled down.
inline constexpr double max_png_pixels = 12'000'000;
inline constexpr double max_png_side = 16'000;

enum class Format { Png, Svg };

/// Where both apply to one element, the later one is shown.
enum class Mark { Current, Failed };
/// By the id of the element as drawn.
using Marks = std::map<std::string, Mark, std::less<>>;

/// Draws the process with this id in a BPMN file: with the file's layout if that places all its nodes, and otherwise
/// with an automatic one. A mark inside a collapsed sub-process is shown on the sub-process.
/// Safe to call from many threads. Throws XmlError, Fault::NotFound, and Fault::TooLarge past the limit.
[[nodiscard]] std::string draw_process(std::string_view file, std::string_view key, Format format,
                                       const Marks& marks = {});

}  // namespace sluice::bpmn::draw
