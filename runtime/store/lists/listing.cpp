/// The vocabulary in which lists are declared.
#include "bpmn/value/text.h"
#include "runtime/store/lists/list.h"

namespace sluice::runtime::store {

std::string among_unpacked(std::string_view column, std::string_view select) {
    return fmt::format("(t.{} in (select unnest(array({})))) is true", column, select);
}

Listing& Listing::add(std::string_view names, const Filter& filter) {
    for (const std::string& name : split(names, ' ')) filters[name] = filter;
    return *this;
}

Listing& Listing::where(std::string_view names, std::string sql, Argument argument) {
    return add(names, {argument, std::move(sql)});
}

Listing& Listing::equal(std::string_view names, std::string_view column, Argument argument) {
    return where(names, fmt::format("t.{} = ?", column), argument);
}

Listing& Listing::key(std::string_view names, std::string_view column) {
    return add(names, {.argument = Argument::Text, .sql = fmt::format("t.{} = ?", column), .narrow = true});
}

Listing& Listing::one_of(std::string_view names, std::string_view column) {
    return where(names, fmt::format("t.{} = any(?)", column), Argument::Texts);
}

Listing& Listing::flag(std::string_view names, std::string sql, std::string otherwise) {
    return add(names, {Argument::Flag, std::move(sql), std::move(otherwise)});
}

Listing& Listing::text(std::string_view names, std::string_view column, std::string_view around) {
    for (const std::string& name : split(names, ' ')) {
        for (const auto& [suffix, comparison] : {std::pair{"", "="}, {"Like", "like"}, {"LikeIgnoreCase", "ilike"}}) {
            where(name + suffix, fmt::format(fmt::runtime(around), fmt::format("{} {} ?", column, comparison)));
        }
    }
    return *this;
}

Listing& Listing::period(std::string_view stem, std::string_view column, bool inclusive) {
    const std::string_view equal_too = inclusive ? "=" : "";
    where(fmt::format("{}Before", stem), fmt::format("t.{} <{} ?", column, equal_too), Argument::Time);
    return where(fmt::format("{}After", stem), fmt::format("t.{} >{} ?", column, equal_too), Argument::Time);
}

Listing& Listing::tenant() {
    sorts["tenantId"] = "t.tenant_id_";
    in_tenant = "t.tenant_id_ = ?";
    return text("tenantId", "t.tenant_id_").flag("withoutTenantId", "t.tenant_id_ = ''");
}

Listing& Listing::definition() {
    constexpr std::string_view around = "t.proc_def_id_ in (select id_ from act_re_procdef d where {})";
    const auto on = [&](std::string_view names, std::string_view sql, Argument argument) {
        where(names, fmt::format(around, sql), argument);
    };
    on("processDefinitionKeys processDefinitionKeyIn", "d.key_ = any(?)", Argument::Texts);
    on("excludeProcessDefinitionKeys processDefinitionKeyNotIn", "d.key_ <> all(?)", Argument::Texts);
    on("processDefinitionVersion", "d.version_ = ?", Argument::Integer);
    on("processDefinitionEngineVersion", "d.engine_version_ = ?", Argument::Text);
    on("deploymentId", "d.deployment_id_ = ?", Argument::Text);
    on("deploymentIdIn", "d.deployment_id_ = any(?)", Argument::Texts);
    return equal("processDefinitionId", "proc_def_id_")
        .one_of("processDefinitionIds", "proc_def_id_")
        .text("processDefinitionKey", "d.key_", around)
        .text("processDefinitionName", "d.name_", around)
        .text("processDefinitionCategory", "d.category_", around);
}

Listing& Listing::foreign(std::string_view names) { return where(names, "? is null"); }

}  // namespace sluice::runtime::store
