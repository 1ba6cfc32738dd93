-- The log of approvals, and the views of their tasks, instances and delegations.

create index on sluice_past_instance (start_user_id_) where start_user_id_ is not null;

-- Within a root, ids sort in the order of commits. Only valid_flag and visit ever change.
create table sluice_log (
    id text collate "C" not null, instance_id varchar(64) collate "C", definition_id varchar(64) collate "C",
    task_id varchar(64) collate "C", node_id varchar(255), node_name text, action varchar(32) not null,
    operator varchar(255), targets text[] not null, comment varchar(4000), tenant_id varchar(255) not null,
    create_time timestamp not null, valid_flag integer not null default 1, visit integer not null
);
create index on sluice_log (instance_id);
create index on sluice_log using gin (targets) where action = 'COPY';

create table sluice_absence (
    user_id varchar(255) primary key, deputy_id varchar(255) not null, start_time timestamp not null,
    end_time timestamp not null
);

-- A task that was completed outside any approval wrote no entry, so that it cost nothing. History has what one needs.
create view flow_log as
select id, instance_id, definition_id, task_id, node_id, node_name, action, operator, targets, comment, tenant_id,
       create_time, valid_flag
from sluice_log
union all
select id_::text, proc_inst_id_, proc_def_id_, id_, task_def_key_, name_::text, 'COMPLETE'::varchar(32), completed_by_,
       '{}'::text[], null::varchar(4000), tenant_id_, end_time_, case when is_void_ then 0 else 1 end
from sluice_past_task where completed_by_ is not null and outcome_ is null;

create view flow_task as
select id, instance_id, definition_id, node_id, node_name, assignee, owner, status, is_overdue as overdue,
       (kept ->> 'group')::varchar(32) as parallel_group, (kept -> 'join')::jsonb as join_condition,
       kept ->> 'fork' as fork_source, case when kept ->> 'fork' is not null then path_status end as path_status,
       (counted ->> 'total')::integer as co_sign_total, (counted ->> 'completed')::integer as co_sign_completed,
       kept ->> 'delegator' as delegator, due_time, create_time, end_time, tenant_id
from (
    select id_ as id, proc_inst_id_ as instance_id, proc_def_id_ as definition_id, task_def_key_ as node_id,
           name_ as node_name, assignee_ as assignee, owner_ as owner,
           case when suspension_state_ = 2 then 'ON_HOLD' else coalesce(outcome_, 'PENDING') end as status,
           outcome_ is not null as is_overdue, 'RUNNING' as path_status, approval_::json as kept,
           (select e.approval_::json from act_ru_execution e where e.id_ = t.execution_id_) as counted,
           due_date_ as due_time, create_time_ as create_time, null::timestamp as end_time, tenant_id_ as tenant_id
    from act_ru_task t
    union all
    select id_, proc_inst_id_, proc_def_id_, task_def_key_, name_, assignee_, owner_,
           case when outcome_ <> 'OVERDUE' then outcome_ when completed_by_ is null then 'CANCELLED' else 'COMPLETED' end,
           false,
           case when delete_reason_ in ('SKIPPED', 'TIMEOUT') then delete_reason_::text
                when outcome_ = 'REJECTED' or delete_reason_ like 'REJECTED%' then 'SKIPPED' else 'COMPLETED' end,
           approval_::json, approval_::json, due_date_, start_time_, end_time_, tenant_id_
    from sluice_past_task
) tasks;

create view flow_instance as
select id_ as id, proc_def_id_ as definition_id, name_ as name, business_key_ as business_key, start_user_id_ as starter,
       sluice_instance_status(id_, root_proc_inst_id_) as status,
       approval_::json -> 'hold' ->> 'reason' as reason, approval_::json -> 'hold' ->> 'resumeOn' as resume_on,
       start_time_ as start_time, null::timestamp as end_time, tenant_id_ as tenant_id
from act_ru_execution e where parent_id_ is null
union all
select id_, proc_def_id_, name_, business_key_, start_user_id_,
       sluice_instance_status(id_, id_), delete_reason_::text, null, start_time_, end_time_, tenant_id_
from sluice_past_instance;

-- A delegation is pending or completed only while it is the last hand-over of its task.
create view delegate_task as
select l.id, l.task_id, l.instance_id, l.targets[2] as delegator, l.targets[1] as delegate, l.comment,
       case when exists (select from sluice_log later where later.instance_id = l.instance_id and later.id > l.id
                         and later.task_id = l.task_id and later.action in ('DELEGATE', 'TRANSFER', 'RECLAIM'))
            then 'REVOKED' when t.end_time is null then 'PENDING' when t.status = 'CANCELLED' then 'CANCELLED'
            else 'COMPLETED' end as status,
       l.create_time, t.end_time
from sluice_log l join flow_task t on t.id = l.task_id where l.action = 'DELEGATE';

-- A token with a ballot has several tasks, and its activity names the first.
create or replace view sluice_activity as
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
    left join act_ru_task t on t.proc_inst_id_ = e.proc_inst_id_ and t.execution_id_ = e.id_ and (e.approval_ is null
        or t.id_ = (select min(id_ || '') from act_ru_task where proc_inst_id_ = e.proc_inst_id_ and execution_id_ = e.id_))
    left join act_ru_execution called on called.root_proc_inst_id_ = e.root_proc_inst_id_ and called.super_exec_ = e.id_
    where e.visit_open_ and e.visit_start_ is not null and e.history_level_ >= 3
) visits;
