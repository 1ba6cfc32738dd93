#pragma once

#include "jobexecutor/outside/java/bridge_link.h"
#include "jobexecutor/outside/java/bridge_process.h"
#include "tests/support/engine.h"

namespace sluice::testing {

inline std::filesystem::path java_build() { return std::filesystem::path(SLUICE_PROGRAM).parent_path() / "java"; }

/// The delegates of tests/java/fixture, as compiled against that Flowable.
inline jobexecutor::BridgeSettings fixture(const std::string& flowable) {
    return {.as_child = true,
            .class_path = {java_build() / flowable / "classes"},
            .packages = {"fixture"},
            .beans = {"shop=fixture.Shop", "note=fixture.Note"}};
}

inline bool answers(const jobexecutor::BridgeSettings& bridge) {
    try {
        return jobexecutor::BridgeLink(bridge, jobexecutor::BridgeLink::Role::Caller).is_alive();
    } catch (const std::exception&) {
        return false;
    }
}

/// Attaches the one JVM that the whole test run shares.
inline void with_bridge(cli::Settings& settings) {
    static const cli::ScratchFolder folder;
    static const jobexecutor::BridgeProcess process(fixture("6.8.1"), folder.path() / "log");
    REQUIRE(eventually([] { return answers(process.settings()); }));
    settings.bridge = process.settings();
    settings.bridge.as_child = false;
}

inline Part groovy(const std::string& id, const std::string& script, const std::string& attributes = "") {
    return node("scriptTask", id, "scriptFormat='groovy' " + attributes, "<script><![CDATA[" + script + "]]></script>");
}

/// `kind` is `execution` or `task`.
inline std::string groovy_listener(const std::string& kind, const std::string& event, const std::string& script) {
    return fmt::format(
        "<flowable:{0}Listener event='{1}' type='script'><flowable:script language='groovy'><![CDATA[{2}]]>"
        "</flowable:script></flowable:{0}Listener>",
        kind, event, script);
}

inline std::string catching(const std::string& host, const std::string& code, const std::string& then) {
    return boundary(host, fmt::format("<errorEventDefinition errorRef='{}'/>", code), then);
}

}  // namespace sluice::testing
