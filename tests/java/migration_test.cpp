#include "cli/check.h"
#include "cli/settings/bindings.h"
#include "tests/import/java_streams.h"
#include "tests/import/old_database.h"
#include "tests/java/bridge.h"

namespace sluice::testing {

TEST_CASE("The check of a database names what each definition needs, and the dry run what is not bound",
          "[bindings][import]") {
    OldDatabase old(GENERATE(Product::PostgreSQL, Product::MariaDB));
    old.deploy(line({"a", node("serviceTask", "pay", "flowable:class='com.example.Pay'"),
                     node("callActivity", "call", "calledElement='q'")}));
    old.deploy(line({service("price", "${pricing.quote()}")}), "q");
    old.add_running("i", "a");

    const std::vector<cli::Checked> results = cli::check_database(old.options.source);
    CHECK_THAT(cli::report_as_text(results), has_text("1 running") && has_text("java-class com.example.Pay") &&
                                                 has_text("2 of 2 would deploy") && !has_text("process q"));
    CHECK_THAT(cli::starting_bindings(results),
               has_text(R"("com.example.Pay" = "java"  # p)") && has_text(R"("pricing" = "java"  # q)"));

    old.options.dry_run = true;
    old.options.bindings.beans["pricing"].to = runtime::Binding::To::Nothing;
    const importer::Report report = old.import();
    CHECK_THAT(report.definitions.at(0).warnings.at(0), has_text("until the class com.example.Pay is bound"));
    CHECK(report.definitions.at(1).warnings.empty());
}

TEST_CASE("An imported instance goes on through Java, which sees lists, JSON and objects as it left them",
          "[java][import]") {
    OldDatabase old;
    old.deploy(line({"a", groovy("look", "[list, document, dates[0]]*.getClass()*.simpleName.join(' ')",
                                 "flowable:resultVariable='types'")}));
    old.add_running("i", "a");
    old.add_variable("i", "list", "serializable", {{"bytearray_id_", old.add_bytes(java::mixed_list)}});
    old.add_variable("i", "dates", "serializable", {{"bytearray_id_", old.add_bytes(java::list_of_a_date)}});
    old.add_variable("i", "document", "json", {{"text_", "[1]"}});

    const auto server = old.cut_over(with_bridge);
    server->complete("i", "a");
    CHECK(server->variables("i")["types"] == "ArrayList ArrayNode Date");
}

}  // namespace sluice::testing
