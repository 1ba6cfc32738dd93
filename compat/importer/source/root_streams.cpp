#include "compat/importer/source/root_streams.h"

#include "bpmn/error.h"

namespace sluice::importer {

void RootStreams::add(std::string_view label, Selection rows, Of of, std::string_view owner, Take take) {
    const std::string running =
        fmt::format("select id_, coalesce(root_proc_inst_id_, id_) from {} where parent_id_ is null",
                    source_.table("act_ru_execution").sql);
    const std::string ended = fmt::format(
        "union all select p.id_, root_ from family join {} p on p.super_process_instance_id_ = family.id_"
        " where p.end_time_ is not null",
        source_.table("act_hi_procinst").sql);
    const std::string root = source_.driver().bytewise(fmt::format("coalesce(f.root_, {}, '')", owner));
    rows.with(fmt::format("with recursive family (id_, root_) as ({} {})", running, of == Of::History ? ended : ""))
        .join(fmt::format("left join (select id_, root_ from family where id_ <> root_) f on f.id_ = {}", owner))
        .add("root", root)
        .then("order by " + root);
    if (of == Of::History) rows.read_ahead();
    streams_.push_back({label, std::move(rows), std::move(take)});
}

void RootStreams::Stream::advance() { root = rows.next() ? std::optional(rows.cell("root").view()) : std::nullopt; }

std::optional<std::string> RootStreams::next() {
    std::optional<std::string_view> least;
    for (Stream& stream : streams_) {
        if (!last_) stream.advance();
        if (stream.root && (!least || stream.root < least)) least = stream.root;
    }
    if (!least) return std::nullopt;
    if (last_ && *least <= *last_)
        fail(Fault::Invalid, "Flowable's database does not sort ids as UTF-8: see '{}'", *least);
    last_ = *least;
    taken_.clear();
    for (Stream& stream : streams_) {
        for (; stream.root == *last_; stream.advance())
            ++(stream.take(stream.rows) ? taken_ : passed_over_)[stream.label];
    }
    return last_;
}

}  // namespace sluice::importer
