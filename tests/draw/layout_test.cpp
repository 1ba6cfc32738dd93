#include <random>

#include "bpmn/draw/diagram.h"
#include "bpmn/draw/draw.h"
#include "tests/load/models.h"
#include "tests/support/catch.h"

using namespace sluice;
using namespace sluice::bpmn;
using namespace sluice::bpmn::draw;
using namespace sluice::models;

namespace {

std::string random_graph(std::mt19937& random) {
    const unsigned size = 2 + random() % 14;
    std::string body;
    for (unsigned node = 0; node < size; ++node) {
        body += fmt::format("<{} id='n{}'/>", random() % 3 == 0 ? "exclusiveGateway" : "task", node);
    }
    for (unsigned flow = 0; flow < size * 3 / 2; ++flow) {
        body += flow_of(fmt::format("n{}", random() % size), fmt::format("n{}", random() % size));
    }
    return body;
}

/// For a line that is level or upright.
bool crosses(Point from, Point to, const Box& box) {
    const Box line = Box{from.x, from.y}.including(to);
    return line.x < box.right() && line.right() > box.x && line.y < box.bottom() && line.bottom() > box.y;
}

std::size_t number_at(const std::string& png, std::size_t offset) {
    std::size_t number = 0;
    for (const char byte : png.substr(offset, 4)) number = number << 8 | static_cast<unsigned char>(byte);
    return number;
}

std::string task_at(const std::string& bounds) {
    return file_of(
        "<process id='p'><task id='t'/></process><BPMNDiagram xmlns='http://www.omg.org/spec/BPMN/20100524/DI'>"
        "<BPMNPlane><BPMNShape bpmnElement='t'><Bounds xmlns='http://www.omg.org/spec/DD/20100524/DC' " +
        bounds + "/></BPMNShape></BPMNPlane></BPMNDiagram>");
}

}  // namespace

TEST_CASE("In an automatic layout no node covers another, and no flow crosses one", "[draw]") {
    std::mt19937 random(GENERATE(range(0U, 100U)));
    const auto root = parse_xml(model_of(random_graph(random)));
    const Element& process = *root->child("process");
    const Diagram diagram = lay_out(process);
    REQUIRE(diagram.shapes.size() + diagram.edges.size() == process.children.size());

    int collisions = 0;
    for (const Shape& shape : diagram.shapes) {
        for (const Shape& other : diagram.shapes) {
            collisions += &other != &shape && crosses(other.box.corner(), other.box.centre(), shape.box);
        }
        for (const Edge& edge : diagram.edges) {
            for (std::size_t next = 1; next < edge.points.size(); ++next) {
                collisions += crosses(edge.points[next - 1], edge.points[next], shape.box.inset(1));
            }
        }
    }
    CHECK(collisions == 0);
}

TEST_CASE("An image keeps the coordinates of the model", "[draw]") {
    const std::string png = draw_process(task_at("x='200' y='100' width='100' height='80'"), "p", Format::Png);
    CHECK(number_at(png, 16) == 310);
    CHECK(number_at(png, 20) == 190);
}

TEST_CASE("A vast diagram is scaled down, and one with too many elements is refused", "[draw]") {
    const std::string png = draw_process(task_at("x='1e300' y='NaN' width='100' height='80'"), "p", Format::Png);
    CHECK(double(number_at(png, 16)) <= max_png_side);

    std::string tasks;
    for (std::size_t count = 0; count <= max_drawn_elements; ++count) tasks += "<task/>";
    CHECK_THROWS_WITH(draw_process(model_of(tasks), "p", Format::Svg), has_text("at most 10000"));
}

TEST_CASE("A label wraps, and stays text in an SVG", "[draw]") {
    const std::string svg = draw_process(
        model_of("<task id='a' name='部门经理审批请假申请并通知人事部门'/><task id='b' name='&lt;script>'/>"), "p",
        Format::Svg);
    CHECK_THAT(svg, has_text(">部门经理") && !has_text("部门经理审批请假申请并通知人事部门"));
    CHECK_THAT(svg, has_text("&lt;script") && !has_text("<script"));
}
