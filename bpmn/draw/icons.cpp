#include "bpmn/draw/icons.h"

#include <algorithm>
#include <array>

namespace sluice::bpmn::draw {
namespace {

struct Icon {
    std::string_view name;
    /// A filled outline, and lines on top of it.
    std::string_view body, lines = {};
    double width = 1.2;
};

constexpr std::string_view envelope = "M -9 -6 9 -6 9 6 -9 6 Z";
constexpr std::string_view flap = "M -9 -6 0 1 9 -6";
constexpr std::string_view pentagon = "M 0 -9 9 -2.5 5.5 8 -5.5 8 -9 -2.5 Z";
constexpr std::string_view gear =
    "M -2 -9 2 -9 2.5 -6.3 4.2 -5.3 6.8 -6.2 8.8 -2.8 6.7 -1 6.7 1 8.8 2.8 6.8 6.2 4.2 5.3 2.5 6.3 2 9 -2 9 -2.5 6.3 "
    "-4.2 5.3 -6.8 6.2 -8.8 2.8 -6.7 1 -6.7 -1 -8.8 -2.8 -6.8 -6.2 -4.2 -5.3 -2.5 -6.3 Z";

constexpr auto icons = std::to_array<Icon>({
    {"messageEventDefinition", envelope, flap},
    {"timerEventDefinition", "O 0 0 10", "M 2 -6.5 0 0 5 0 M 0 -10 0 -8 M 10 0 8 0 M 0 10 0 8 M -10 0 -8 0"},
    {"signalEventDefinition", "M 0 -10 9 6 -9 6 Z"},
    {"errorEventDefinition", "M -8 8 -3.5 -8 2.5 1 8 -8 3.5 8 -2.5 -0.5 Z"},
    {"escalationEventDefinition", "M 0 -10 7 8 0 1 -7 8 Z"},
    {"conditionalEventDefinition", "M -7 -8 7 -8 7 8 -7 8 Z",
     "M -5 -5 5 -5 M -5 -1.7 5 -1.7 M -5 1.7 5 1.7 M -5 5 5 5"},
    {"compensateEventDefinition", "M -10 0 -2 -6 -2 6 Z M -2 0 6 -6 6 6 Z"},
    {"cancelEventDefinition", "M -8 -5 -5 -8 0 -3 5 -8 8 -5 3 0 8 5 5 8 0 3 -5 8 -8 5 -3 0 Z"},
    {"linkEventDefinition", "M -8 -3 2 -3 2 -8 9 0 2 8 2 3 -8 3 Z"},
    {"terminateEventDefinition", "O 0 0 10"},
    {"multiple", pentagon},
    {"parallelMultiple",
     "M -2.5 -9 2.5 -9 2.5 -2.5 9 -2.5 9 2.5 2.5 2.5 2.5 9 -2.5 9 -2.5 2.5 -9 2.5 -9 -2.5 -2.5 -2.5 Z"},

    {"userTask", "M -8 9 -8 5 C -8 2 -5 0 -2 0 L 2 0 C 5 0 8 2 8 5 L 8 9 Z O 0 -4.7 4.3",
     "M -4.5 9 -4.5 5 M 4.5 9 4.5 5"},
    {"serviceTask", gear, "O 0 0 3"},
    {"scriptTask", "M -4 -9 8 -9 C -1 -3 13 3 4 9 L -8 9 C 1 3 -13 -3 -4 -9 Z",
     "M -4 -4.5 3 -4.5 M -3.5 0 3.5 0 M -3 4.5 4 4.5"},
    {"sendTask", envelope, flap},
    {"receiveTask", envelope, flap},
    {"manualTask", "M -10 -2 -5 -7 3 -7 3 -4.5 10 -4.5 10 -1.5 9 -1.5 9 1.5 8 1.5 8 4.5 6 4.5 6 7 -7 7 -10 5 Z",
     "M -3 -4.5 3 -4.5 M 1 -1.5 9 -1.5 M 1 1.5 8 1.5 M 1 4.5 6 4.5", 1},
    {"businessRuleTask", "M -10 -7 10 -7 10 7 -10 7 Z", "M -10 -3.5 10 -3.5 M -10 2 10 2 M -5 -3.5 -5 7"},

    {"exclusiveGateway", {}, "M -7 -7 7 7 M 7 -7 -7 7", 3.5},
    {"parallelGateway", {}, "M 0 -12 0 12 M -12 0 12 0", 3.5},
    {"inclusiveGateway", {}, "O 0 0 11", 2.5},
    {"complexGateway", {}, "M 0 -12 0 12 M -12 0 12 0 M -8.5 -8.5 8.5 8.5 M 8.5 -8.5 -8.5 8.5", 3},
    {"eventBasedGateway", "O 0 0 14", "O 0 0 11.5 M 0 -8 7.6 -2.5 4.7 6.5 -4.7 6.5 -7.6 -2.5 Z"},

    {"collapsed", "M -9 -9 9 -9 9 9 -9 9 Z", "M 0 -6 0 6 M -6 0 6 0"},
    {"parallel", {}, "M -6 -8 -6 8 M 0 -8 0 8 M 6 -8 6 8", 2},
    {"sequential", {}, "M -8 -6 8 -6 M -8 0 8 0 M -8 6 8 6", 2},
    {"standardLoopCharacteristics", {}, "M 3 7.5 C 12 3 8 -8 0 -8 C -8 -8 -11 2 -4 7 M -9 7.5 -4 7 -3.5 2", 1.5},
    {"adHocSubProcess", {}, "M -8 2 C -3 -9 3 9 8 -2", 2},
});

}  // namespace

void add_icon(Symbol& symbol, std::string_view name, Point centre, double scale, bool solid) {
    const auto* icon = std::find_if(icons.begin(), icons.end(), [&](const Icon& known) { return known.name == name; });
    if (icon == icons.end()) return;
    const auto add = [&](std::string_view outline, const Style& style) {
        if (!outline.empty()) symbol.figures.push_back({Path::of_outline(outline, centre, {scale, 0}), style});
    };
    add(icon->body, {ink, solid ? ink : paper, icon->width});
    add(icon->lines, {solid ? paper : ink, std::nullopt, icon->width});
}

}  // namespace sluice::bpmn::draw
