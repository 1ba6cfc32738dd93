-- What operators count and search. No command pays for any of it: there is no new index or trigger.

create view sluice_instance as
select * from (
    select id_, proc_def_id_, tenant_id_, business_key_, name_, start_user_id_, start_time_, null::timestamp as end_time_,
           root_proc_inst_id_ as root_id_, null::varchar(4000) as delete_reason_, parent_id_
    from act_ru_execution
    union all
    select id_, proc_def_id_, tenant_id_, business_key_, name_, start_user_id_, start_time_, end_time_, id_,
           delete_reason_, null::varchar(64) collate "C"
    from sluice_past_instance
) instances where parent_id_ is null;

-- What holds for each instance, perhaps several times over. A mark with a time holds once that has passed.
-- Every part can be read by an index for a range of instances.
create view sluice_mark (instance_id, definition_id, tenant_id, mark, activity_id, due) as
select id_, proc_def_id_, tenant_id_, 'running'::text, ''::text, null::timestamp
from act_ru_execution where parent_id_ is null
union all
select id_, proc_def_id_, tenant_id_, 'suspended', '', null
from act_ru_execution where parent_id_ is null and suspension_state_ = 2
union all
select proc_inst_id_, proc_def_id_, tenant_id_, 'running at', act_id_::text, null
from act_ru_execution where parent_id_ is not null and act_id_ is not null and not is_event_scope_
union all
select proc_inst_id_, proc_def_id_, tenant_id_, 'waiting', '', null from act_ru_task
union all
select proc_inst_id_, proc_def_id_, tenant_id_, 'overdue', '', due_date_ from act_ru_task where due_date_ is not null
union all
select process_instance_id_, proc_def_id_, tenant_id_, 'queued', '', null from act_ru_job
union all
select process_instance_id_, proc_def_id_, tenant_id_, 'queued', '', null from act_ru_external_job
union all
select process_instance_id_, proc_def_id_, tenant_id_, 'queued', '', duedate_ from act_ru_timer_job
union all
select process_instance_id_, proc_def_id_, tenant_id_, 'failed', '', null from act_ru_deadletter_job
union all
select process_instance_id_, proc_def_id_, tenant_id_, 'failed at', element_id_::text, null from act_ru_deadletter_job
union all
select id_, proc_def_id_, tenant_id_,
       case when delete_reason_ is null or delete_reason_ like 'terminate end event%' then 'completed'
            else 'cancelled' end, '', null
from sluice_past_instance;

-- The longest queue that was seen in each minute. A minute without a row had none.
create table sluice_backlog (
    minute timestamp not null, tenant_id varchar(255) not null, jobs bigint not null, dead_letters bigint not null,
    primary key (minute, tenant_id)
);

create function sluice_present_backlog(now timestamp) returns table (tenant_id varchar, jobs bigint, dead_letters bigint)
language sql stable as $$
    select tenant_id_, count(*) filter (where not dead), count(*) filter (where dead)
    from (select tenant_id_, false as dead from act_ru_job
          union all select tenant_id_, false from act_ru_external_job
          union all select tenant_id_, false from act_ru_timer_job where duedate_ <= now
          union all select tenant_id_, true from act_ru_deadletter_job) jobs
    group by tenant_id_
$$;

create function sluice_time_text(moment timestamp) returns text language sql stable
    return to_char(moment, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"');
