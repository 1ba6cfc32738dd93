-- History holds only what has closed. The ACT_HI_* views add what is still open, from the runtime tables.

create table sluice_past_instance (
    id_ varchar(64) collate "C" primary key, rev_ integer, business_key_ varchar(255),
    proc_def_id_ varchar(64) collate "C", start_time_ timestamp, end_time_ timestamp not null,
    start_user_id_ varchar(255), start_act_id_ varchar(255), end_act_id_ varchar(255),
    super_process_instance_id_ varchar(64) collate "C", delete_reason_ varchar(4000), tenant_id_ varchar(255),
    name_ varchar(255), business_status_ varchar(255)
);
create index on sluice_past_instance (proc_def_id_);
create index on sluice_past_instance (business_key_) where business_key_ is not null;
create index on sluice_past_instance (super_process_instance_id_) where super_process_instance_id_ is not null;

create table sluice_past_task (
    id_ varchar(64) collate "C" primary key, rev_ integer, proc_def_id_ varchar(64) collate "C",
    task_def_key_ varchar(255), proc_inst_id_ varchar(64) collate "C", execution_id_ varchar(64) collate "C",
    name_ varchar(255), parent_task_id_ varchar(64) collate "C", description_ varchar(4000), owner_ varchar(255),
    assignee_ varchar(255), start_time_ timestamp, claim_time_ timestamp, claimed_by_ varchar(255),
    end_time_ timestamp not null, completed_by_ varchar(255), delete_reason_ varchar(4000), priority_ integer,
    due_date_ timestamp, form_key_ varchar(255), category_ varchar(255), tenant_id_ varchar(255),
    last_updated_time_ timestamp
);
create index on sluice_past_task (proc_inst_id_);
create index on sluice_past_task (parent_task_id_) where parent_task_id_ is not null;
create index on sluice_past_task (assignee_) where assignee_ is not null;

-- All that one command closed in one instance or standalone task. The texts are JSON arrays of entries; times in
-- them are milliseconds after first_time_, and trailing nulls are left out.
--   visits_     [number, scope, causes, cancelled, activity, type, execution, start, end, name, task, assignee,
--                called instance, delete reason]; history does not show a visit with no start
--   variables_  [id, revision, name, type, created, updated, text, long, double, byte array, execution, task];
--                a null execution is the instance itself
--   links_      [id, created, type, user, group, task]
--   undoing_    [the visits that a rewind undid, pairs of a scope's old visit and the one that resumes it]
create table sluice_pack (
    proc_inst_id_ varchar(64) collate "C", task_id_ varchar(64) collate "C", proc_def_id_ varchar(64) collate "C",
    tenant_id_ varchar(255), first_time_ timestamp not null, last_time_ timestamp not null,
    visits_ text, variables_ text, links_ text, undoing_ text,
    -- Of each variable's name and value.
    hashes_ integer[],
    -- For the outlines: each variable's name, and how many of the visits history shows.
    names_ varchar(255)[], visit_count_ integer
) with (toast_tuple_target = 8160);
create index on sluice_pack (proc_inst_id_);
create index on sluice_pack (task_id_) where task_id_ is not null;
create index on sluice_pack using gin (hashes_) with (gin_pending_list_limit = 512) where hashes_ is not null;

create function sluice_entry_id(owner text, number integer) returns varchar language sql immutable
    return left(owner, 28) || lpad(to_hex(number), 8, '0');
create function sluice_after(start timestamp, milliseconds jsonb) returns timestamp language sql immutable
    return start + (milliseconds #>> '{}')::bigint * interval '1 millisecond';
create function sluice_milliseconds(start timestamp, finish timestamp) returns bigint language sql immutable
    return (extract(epoch from finish - start) * 1000)::bigint;

-- False only if no entry of the packed text can hold the word. A row that is not packed passes.
create function sluice_may_hold(packed text, word text) returns boolean language sql immutable
    return packed is null or word ~ '["\\[:cntrl:]]' or strpos(packed, word) > 0;

-- The condition stands outside the union, so that both halves can be read in the order of their keys.
create view act_hi_procinst as
select id_, rev_, id_ as proc_inst_id_, business_key_, proc_def_id_, start_time_, end_time_,
       sluice_milliseconds(start_time_, end_time_) as duration_, start_user_id_, start_act_id_, end_act_id_,
       super_process_instance_id_, delete_reason_, tenant_id_, name_, null::varchar(255) as callback_id_,
       null::varchar(255) as callback_type_, null::varchar(255) as reference_id_,
       null::varchar(255) as reference_type_, null::varchar(255) as propagated_stage_inst_id_, business_status_
from (
    select id_, rev_, business_key_, proc_def_id_, start_time_, end_time_, start_user_id_, start_act_id_, end_act_id_,
           super_process_instance_id_, delete_reason_, tenant_id_, name_, business_status_,
           null::varchar(64) collate "C" as parent_id_, 1 as history_level_
    from sluice_past_instance
    union all
    select id_, rev_, business_key_, proc_def_id_, start_time_, null::timestamp, start_user_id_, start_act_id_,
           null::varchar(255),
           (case when super_exec_ is not null then
               (select proc_inst_id_ from act_ru_execution caller where caller.id_ = e.super_exec_) end)::varchar(64),
           null::varchar(4000), tenant_id_, name_, business_status_, parent_id_, history_level_
    from act_ru_execution e
) instances where parent_id_ is null and history_level_ >= 1;

create view act_hi_taskinst as
select id_, rev_, proc_def_id_, null::varchar(64) as task_def_id_, task_def_key_, proc_inst_id_, execution_id_,
       null::varchar(255) as scope_id_, null::varchar(255) as sub_scope_id_, null::varchar(255) as scope_type_,
       null::varchar(255) as scope_definition_id_, null::varchar(255) as propagated_stage_inst_id_, state_, name_,
       parent_task_id_, description_, owner_, assignee_, start_time_, null::timestamp as in_progress_time_,
       null::varchar(255) as in_progress_started_by_, claim_time_, claimed_by_, null::timestamp as suspended_time_,
       null::varchar(255) as suspended_by_, end_time_, completed_by_,
       sluice_milliseconds(start_time_, end_time_) as duration_, delete_reason_, priority_,
       null::timestamp as in_progress_due_date_, due_date_, form_key_, category_, tenant_id_, last_updated_time_
from (
    select id_, rev_, proc_def_id_, task_def_key_, proc_inst_id_, execution_id_, 'completed'::varchar(255) as state_,
           name_, parent_task_id_, description_, owner_, assignee_, start_time_, claim_time_, claimed_by_, end_time_,
           completed_by_, delete_reason_, priority_, due_date_, form_key_, category_, tenant_id_, last_updated_time_,
           4 as history_level_
    from sluice_past_task
    union all
    select id_, rev_, proc_def_id_, task_def_key_, proc_inst_id_, execution_id_, state_, name_, parent_task_id_,
           description_, owner_, assignee_, create_time_, claim_time_, claimed_by_, null::timestamp,
           null::varchar(255), null::varchar(4000), priority_, due_date_, form_key_, category_, tenant_id_,
           last_updated_time_, history_level_
    from act_ru_task
) tasks where history_level_ in (2, 4, 5);

-- packed_ is the text that the row was unpacked from, for searches to narrow by.
create view sluice_activity as
select sluice_entry_id(proc_inst_id_, number_)::varchar(64) as id_, 1 as rev_, proc_def_id_, proc_inst_id_,
       execution_id_::varchar(64), act_id_::varchar(255), task_id_::varchar(64), call_proc_inst_id_::varchar(64),
       act_name_::varchar(255), act_type_::varchar(255), assignee_::varchar(255),
       (select completed_by_ from sluice_past_task t where t.id_ = task_id_) as completed_by_, start_time_, end_time_,
       number_ as transaction_order_, sluice_milliseconds(start_time_, end_time_) as duration_,
       delete_reason_::varchar(4000), tenant_id_, packed_
from (
    select proc_def_id_, proc_inst_id_, tenant_id_, (v ->> 0)::integer as number_, v ->> 4 as act_id_,
           v ->> 5 as act_type_, v ->> 6 as execution_id_, sluice_after(first_time_, v -> 7) as start_time_,
           sluice_after(first_time_, v -> 8) as end_time_, v ->> 9 as act_name_, v ->> 10 as task_id_,
           v ->> 11 as assignee_, v ->> 12 as call_proc_inst_id_, v ->> 13 as delete_reason_,
           visits_ as packed_
    from sluice_pack, jsonb_array_elements(visits_::jsonb) v where v ->> 7 is not null
    union all
    select e.proc_def_id_, e.proc_inst_id_, e.tenant_id_, e.visit_, e.act_id_::text, e.visit_type_, e.id_::text,
           e.visit_start_, null::timestamp, e.visit_name_, coalesce(t.id_, e.visit_task_)::text,
           coalesce(t.assignee_, e.visit_assignee_)::text, coalesce(called.id_, e.visit_called_)::text, null, null
    from act_ru_execution e
    left join act_ru_task t on t.proc_inst_id_ = e.proc_inst_id_ and t.execution_id_ = e.id_
    left join act_ru_execution called on called.root_proc_inst_id_ = e.root_proc_inst_id_ and called.super_exec_ = e.id_
    where e.visit_open_ and e.visit_start_ is not null and e.history_level_ >= 3
) visits;

create view act_hi_actinst as
select id_, rev_, proc_def_id_, proc_inst_id_, execution_id_, act_id_, task_id_, call_proc_inst_id_, act_name_, act_type_,
       assignee_, completed_by_, start_time_, end_time_, transaction_order_, duration_, delete_reason_, tenant_id_
from sluice_activity;

-- An outline has a row for each pack or open activity, and weight_ says for how many activities it stands.
create view sluice_activity_outline as
select proc_inst_id_, proc_def_id_, tenant_id_, first_time_, last_time_, visits_ as packed_, visit_count_ as weight_
from sluice_pack where visit_count_ > 0
union all
select proc_inst_id_, proc_def_id_, tenant_id_, visit_start_, visit_start_, null, 1
from act_ru_execution where visit_open_ and visit_start_ is not null and history_level_ >= 3;

create view act_ru_actinst as
select * from act_hi_actinst a where exists (select from act_ru_execution e where e.id_ = a.proc_inst_id_);

-- Closed variables, with their pack's hashes, names and text for searches to narrow by.
create view sluice_past_variable as
select (v ->> 0)::varchar(64) collate "C" as id_, (v ->> 1)::integer as rev_, proc_inst_id_,
       coalesce(v ->> 10, proc_inst_id_)::varchar(64) as execution_id_,
       (v ->> 11)::varchar(64) collate "C" as task_id_, (v ->> 2)::varchar(255) as name_,
       (v ->> 3)::varchar(255) as type_, (v ->> 9)::varchar(64) collate "C" as bytearray_id_,
       (v ->> 8)::double precision as double_, (v ->> 7)::bigint as long_, (v ->> 6)::varchar(4000) as text_,
       sluice_after(first_time_, v -> 4) as create_time_, sluice_after(first_time_, v -> 5) as last_updated_time_,
       null::varchar(255) as sub_scope_id_, 4 as history_level_, task_id_ as standalone_task_id_, hashes_, names_,
       variables_ as packed_
from sluice_pack, jsonb_array_elements(variables_::jsonb) v where variables_ is not null;

create view sluice_variable_outline as
select proc_inst_id_, unnest(names_) as name_, 1 as weight_ from sluice_pack where names_ is not null
union all
select proc_inst_id_, name_, 1 from act_ru_variable where sub_scope_id_ is null and history_level_ >= 3;

create view act_hi_varinst as
select id_, rev_, proc_inst_id_, execution_id_, task_id_, name_, type_::varchar(100) as var_type_,
       null::varchar(255) as scope_id_, null::varchar(255) as sub_scope_id_, null::varchar(255) as scope_type_,
       bytearray_id_, double_, long_, text_, null::varchar(4000) as text2_, null::varchar(4000) as meta_info_,
       create_time_, last_updated_time_
from (
    select id_, rev_, proc_inst_id_, execution_id_, task_id_, name_, type_, bytearray_id_, double_, long_, text_,
           create_time_, last_updated_time_
    from sluice_past_variable
    union all
    select id_, rev_, proc_inst_id_, execution_id_, task_id_, name_, type_, bytearray_id_, double_, long_, text_,
           create_time_, last_updated_time_
    from act_ru_variable where sub_scope_id_ is null and history_level_ >= 3
) variables;

create view sluice_past_link as
select (l ->> 0)::varchar(64) collate "C" as id_, (l ->> 4)::varchar(255) as group_id_,
       (l ->> 2)::varchar(255) as type_, (l ->> 3)::varchar(255) as user_id_,
       (l ->> 5)::varchar(64) collate "C" as task_id_, sluice_after(first_time_, l -> 1) as create_time_,
       proc_inst_id_, task_id_ as standalone_task_id_, links_ as packed_
from sluice_pack, jsonb_array_elements(links_::jsonb) l where links_ is not null;

-- The assignees and owners that a task has lost. A null user stands for a time with none.
create table sluice_former_link (
    id_ varchar(64) collate "C", task_id_ varchar(64) collate "C", type_ varchar(255), user_id_ varchar(255),
    create_time_ timestamp, end_time_ timestamp
);
create index on sluice_former_link (task_id_);
create index on sluice_former_link (user_id_);

-- Each assignee and owner that a task has had. The present ones are read from the task.
create view sluice_holder_link as
select id_, null::varchar(255) as group_id_, type_, user_id_, task_id_, create_time_ from sluice_former_link
union all
select (id_ || ':assignee')::varchar(64), null::varchar(255), 'assignee'::varchar(255), assignee_, id_,
       greatest(start_time_, claim_time_,
                (select max(end_time_) from sluice_former_link where task_id_ = t.id_ and type_ = 'assignee'))
from act_hi_taskinst t where assignee_ is not null
union all
select (id_ || ':owner')::varchar(64), null::varchar(255), 'owner'::varchar(255), owner_, id_,
       greatest(start_time_, (select max(end_time_) from sluice_former_link where task_id_ = t.id_ and type_ = 'owner'))
from act_hi_taskinst t where owner_ is not null;

create view act_hi_identitylink as
select *, null::varchar(255) as scope_id_, null::varchar(255) as sub_scope_id_, null::varchar(255) as scope_type_,
       null::varchar(255) as scope_definition_id_
from (
    select id_, group_id_, type_, user_id_, task_id_, create_time_, proc_inst_id_
    from sluice_past_link where task_id_ is null
    union all
    select id_, group_id_, type_, user_id_, task_id_, create_time_, null::varchar(64)
    from sluice_past_link where task_id_ is not null
    union all
    select id_, group_id_, type_, user_id_, task_id_, create_time_, proc_inst_id_
    from act_ru_identitylink where proc_def_id_ is null and history_level_ >= 4
    union all
    select id_, group_id_, type_, user_id_, task_id_, create_time_, null::varchar(64) from sluice_holder_link
) links;
