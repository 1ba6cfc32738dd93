#include <zip.h>

#include "bpmn/load/limits.h"
#include "tests/load/models.h"
#include "tests/support/catch.h"

using namespace sluice;
using namespace sluice::bpmn;
using namespace sluice::models;

namespace {

std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    for (std::size_t count = 0; count < times; ++count) all += text;
    return all;
}

std::string zip_of(const std::vector<Resource>& entries) {
    const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    zip_source_keep(buffer.get());
    zip_t* archive = zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr);
    for (const Resource& entry : entries) {
        zip_source_t* content = zip_source_buffer(archive, entry.content.data(), entry.content.size(), 0);
        const zip_int64_t index = zip_file_add(archive, entry.name.c_str(), content, 0);
        zip_set_file_compression(archive, static_cast<zip_uint64_t>(index), ZIP_CM_DEFLATE, 1);
    }
    REQUIRE(zip_close(archive) == 0);
    zip_stat_t written;
    zip_source_stat(buffer.get(), &written);
    std::string bytes(written.size, '\0');
    zip_source_open(buffer.get());
    zip_source_read(buffer.get(), bytes.data(), bytes.size());
    zip_source_close(buffer.get());
    return bytes;
}

std::string task_name_in(const std::string& bytes) { return node_in(*load_file(bytes), "t").name.value(); }

}  // namespace

TEST_CASE("A file is read in the encoding that its mark or declaration names", "[load]") {
    const auto named = [](const std::string& name) { return model_of("<task id='t' name='" + name + "'/>"); };
    CHECK(task_name_in("\xEF\xBB\xBF" + named("审批")) == "审批");
    CHECK(task_name_in("<?xml version='1.0' encoding='GBK'?>" + named("\xC9\xF3\xC5\xFA")) == "审批");
    CHECK(task_name_in("<?xml version='1.0' encoding='ISO-8859-1'?>" + named("Caf\xE9")) == "Café");
    CHECK(task_name_in("<?xml version='1.0' encoding='utf-16'?>" + named("Café")) == "Café");

    std::string little = "\xFF\xFE";
    std::string big = "\xFE\xFF";
    for (const char letter : named("Caf\xE9")) {
        little += {letter, '\0'};
        big += {'\0', letter};
    }
    CHECK(task_name_in(little) == "Café");
    CHECK(task_name_in(big) == "Café");
}

TEST_CASE("Bytes that are not in the file's encoding are refused with their line", "[load]") {
    CHECK_THAT(problems_in(model_of("\n\n<task id='t' name='\xC9\xF3'/>")), has_text("line 3: the text is not valid"));
    CHECK_THAT(problems_in("<?xml version='1.0' encoding='runes'?><a/>"), has_text("'runes' is unknown"));
    CHECK_THAT(problems_in(model_of("<task id='t' name='&#xD800;'/>")), has_text("character reference"));
}

TEST_CASE("Lines are counted alike for every line ending", "[load]") {
    const std::string end = GENERATE("\n", "\r\n", "\r");
    const auto process =
        load_body("<documentation>a" + end + "&amp;</documentation>" + end + "<task" + end + "id='a'/><task id='b'/>");
    CHECK(node_in(*process, "a").line == 3);
    CHECK(node_in(*process, "b").line == 4);
}

TEST_CASE("Namespaces decide what a name means, not prefixes", "[load]") {
    const auto process = load_file(R"(
        <b:definitions xmlns:b="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:x="http://activiti.org/bpmn">
          <b:process id="p">
            <b:userTask id="other" xmlns:x="urn:other" x:assignee="ann"/>
            <b:userTask id="activiti" x:assignee="bo"/>
            <b:userTask id="camunda" xmlns:c="http://camunda.org/schema/1.0/bpmn" c:assignee="cy"/>
            <userTask xmlns="urn:other" id="foreign"/>
          </b:process>
        </b:definitions>)");
    CHECK_FALSE(node_in(*process, "other").as<UserTask>().assignee);
    CHECK(node_in(*process, "activiti").as<UserTask>().assignee.source() == "bo");
    CHECK(node_in(*process, "camunda").as<UserTask>().assignee.source() == "cy");
    CHECK(process->find("foreign") == nullptr);
}

TEST_CASE("What is not a BPMN document is refused with the cause", "[load]") {
    CHECK_THAT(problems_in(""), has_text("the file is empty"));
    CHECK_THAT(problems_in(model_of("<task\u00A0id='t'/>")), has_text("no-break space"));
    CHECK_THAT(problems_in(model_of(std::string(1, '\0'))), has_text("NUL character"));
    CHECK_THAT(problems_in(model_of("\n<task id='t'>")), has_text("m.bpmn, line 2: the XML is not well-formed"));
    CHECK_THAT(problems_in(model_of("") + model_of("")), has_text("second root"));
    CHECK_THAT(problems_in(model_of("<task id='a' id='b'/>")), has_text("id twice"));
    CHECK_THAT(problems_in(model_of("<task id='a' activiti:async='true'/>")), has_text("xmlns:activiti"));
    CHECK_THAT(problems_in("<html/>"), has_text("the root must be"));
    CHECK_THAT(problems_in("<!DOCTYPE d [<!ENTITY e SYSTEM 'e.txt'>]>" + model_of("")), has_text("entities"));
}

TEST_CASE("A file past a limit is refused", "[load]") {
    const auto depth = static_cast<std::size_t>(max_xml_depth);
    CHECK_THAT(problems_in(model_of(repeated("<a>", depth) + repeated("</a>", depth))), has_text("nested more than"));
    CHECK_THAT(problems_in(model_of(repeated("<a/>", max_xml_tags))), has_text("tags"));
    CHECK_THAT(problems_in(std::string(max_model_bytes + 1, ' ')), has_text("larger than"));
}

TEST_CASE("The ending of a file's name decides how it is unpacked", "[load]") {
    CHECK(unpack("Leave.BPMN", "bytes").at(0).content == "bytes");
    CHECK(is_model("flows/a.bpmn20.xml"));
    CHECK(is_deployable("a.bar"));
    CHECK_FALSE(is_deployable("a.xml"));
    CHECK_THROWS_WITH(unpack("a.txt", ""), has_text("must end in"));
}

TEST_CASE("An archive gives its files, without folders or the attribute files of macOS", "[load]") {
    const auto resources = unpack(
        "a.zip", zip_of({{"m/", ""}, {"m/a.bpmn", model_of("")}, {"__MACOSX/m/._a.bpmn", "x"}, {"说明.txt", "read"}}));
    REQUIRE(resources.size() == 2);
    CHECK(resources[1].name == "说明.txt");
    CHECK(resources[1].content == "read");
    const auto loaded = load(resources);
    REQUIRE(loaded.size() == 1);
    CHECK(loaded[0].resource_name == "m/a.bpmn");
}

TEST_CASE("An entry named in GBK keeps its Chinese name", "[load]") {
    const std::string name = unpack("a.zip", zip_of({{"\xC9\xF3\xC5\xFA.bpmn", "x"}})).at(0).name;
    CHECK(name == "审批.bpmn");
}

TEST_CASE("A damaged, ambiguous or overgrown archive is refused", "[load]") {
    std::string bytes = zip_of({{"a.bpmn", model_of("")}, {"b.bpmn", "x"}});
    SECTION("cut short") { CHECK_THROWS_WITH(unpack("a.zip", bytes.substr(0, 90)), has_text("cannot be read")); }
    SECTION("with a changed byte") {
        bytes[60] ^= 1;
        CHECK_THROWS_WITH(unpack("a.zip", bytes), has_text("a.bpmn in a.zip cannot be read"));
    }
    SECTION("with one name twice") {
        bytes[bytes.find("b.bpmn")] = 'a';
        bytes[bytes.find("b.bpmn")] = 'a';
        CHECK_THROWS_WITH(unpack("a.zip", bytes), has_text("two entries named a.bpmn"));
    }
    SECTION("that inflates past the limit") {
        const std::string bomb = zip_of({{"a", "x"}, {"b", std::string(max_unpacked_bytes, '\0')}});
        CHECK_THROWS_WITH(unpack("a.zip", bomb), has_text("past the limit"));
    }
}
