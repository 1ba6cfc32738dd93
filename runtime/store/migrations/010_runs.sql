-- Runs, and the one derivation of their statuses, which the API and the views share.

-- What a run has besides its instance. Starting an ended run again leaves the old row under its instance's id.
create table sluice_run (
    run_id varchar(255) collate "C" primary key,
    revision integer not null default 0,
    process_definition_id varchar(64) collate "C",
    process_instance_id varchar(64) collate "C" unique,
    param_json text not null default '{}',
    -- The drawn tasks that do not follow the node where it started.
    passed_node_ids text[] not null default '{}',
    -- Only for a run that never started.
    cancelled boolean not null default false,
    create_time timestamp not null
);
create index on sluice_run (create_time, run_id);

-- A definition's tasks as drawn: an array of {id, name, activities, executeMode, isAsync, pre, next}.
create table sluice_drawing (
    process_definition_id varchar(64) collate "C" primary key,
    nodes jsonb not null
);

drop index async_task_record_process_instance_id_idx;
create index on async_task_record (process_instance_id, node_id, attempt);

-- Writes a run that was read at revision `seen`. If it has changed since, the command runs again.
create function sluice_store_run(run text, seen integer, definition text, instance text, params text, passed text[],
                                 is_cancelled boolean, now timestamp) returns void language plpgsql as $$
begin
    update sluice_run set run_id = process_instance_id
    where run_id = run and revision = seen and process_instance_id <> instance;
    insert into sluice_run values (run, seen + 1, definition, instance, params, passed, is_cancelled, now)
    on conflict (run_id) do update
    set revision = seen + 1, process_definition_id = coalesce(definition, sluice_run.process_definition_id),
        process_instance_id = instance, param_json = params, cancelled = is_cancelled,
        passed_node_ids = case when sluice_run.process_instance_id is null then passed
                               else sluice_run.passed_node_ids end
    where sluice_run.revision = seen;
    if not found then
        perform sluice_stale('roots');
    end if;
end $$;

-- For each execution of the root that has a dead letter at or below it, that dead letter's message.
create function sluice_failures(root text) returns jsonb language plpgsql stable as $$
begin
    return (
        with recursive failing (id, message) as (
            select execution_id_::text, exception_msg_::text from act_ru_deadletter_job
            where process_instance_id_ = any(root || array(
                select id_::text from act_ru_execution where root_proc_inst_id_ = root and super_exec_ is not null))
            union
            select (select coalesce(parent_id_, super_exec_)::text from act_ru_execution where id_ = id), message
            from failing where id is not null)
        select coalesce(jsonb_object_agg(id, message), '{}') from failing where id is not null);
end $$;

-- Null for an instance that is neither running nor in history.
create function sluice_instance_status(instance text, root text) returns text language plpgsql stable as $$
begin
    return coalesce(
        (select case when suspension_state_ = 2 then 'SUSPENDED' when is_withdrawn_ then 'WITHDRAWN'
                     when sluice_failures(root) ? instance then 'ERROR' else 'RUNNING' end
         from act_ru_execution where id_ = instance),
        (select case when delete_reason_ is null or delete_reason_ like 'terminate end event%' then 'SUCCESS'
                     else coalesce(substring(delete_reason_ from '^(REJECTED|TERMINATED)(?::|$)'), 'CANCELLED') end
         from sluice_past_instance where id_ = instance));
end $$;

-- How each drawn task's latest closed visit ended. `owners` has the drawn task of each activity.
create function sluice_past_statuses(instance text, root text, owners jsonb) returns jsonb
language plpgsql stable as $$
begin
    return (
        with visits as materialized (
            select v ->> 0 as number, v ->> 1 as scope, v ->> 3 <> '0' as cancelled, v ->> 13 as reason,
                   owners ->> (v ->> 4) as node
            from sluice_pack, jsonb_array_elements(visits_::jsonb) v
            where proc_inst_id_ = instance and owners ? (v ->> 4))
        select jsonb_object_agg(node, case
            when number in (select jsonb_array_elements_text(undoing_::jsonb -> 0) from sluice_pack
                            where proc_inst_id_ = root and undoing_ is not null) then 'INIT'
            when reason in ('SKIPPED', 'TIMEOUT') or reason = 'REJECTED' and not cancelled then reason
            when cancelled then 'CANCELLED' else 'SUCCESS' end order by number::integer)
        -- A multi-instance task or a chain's wrapper speaks for all that happened within it.
        from visits where (scope, node) not in (select number, node from visits));
end $$;

-- [status, failure] for each drawn task that holds a token. Of several tokens, the highest rank is shown.
create function sluice_present_statuses(instance text, root text, owners jsonb) returns jsonb
language plpgsql stable as $$
declare
    failures constant jsonb := sluice_failures(root);
    ranked constant text[] := '{RUNNING, WAITING_CALLBACK, WAITING_USER, SUSPENDED, ERROR}';
begin
    return (
        select jsonb_object_agg(owners ->> act_id_, jsonb_build_array(ranked[rank], failures -> id_) order by rank)
        from (select id_, act_id_, case
                  when failures ? id_ then 5
                  when suspension_state_ = 2 then 4
                  when id_ in (select execution_id_ from act_ru_task where proc_inst_id_ = instance) then 3
                  when visit_type_ = 'receiveTask' and visit_start_ is not null then 2 else 1 end as rank
              from act_ru_execution where proc_inst_id_ = instance and visit_open_ and owners ? act_id_) tokens);
end $$;

-- Each task of the drawing, with its status and its latest attempt. A task that is INIT has no attempt.
create function sluice_nodes(instance text, root text, drawing jsonb)
returns table (place bigint, node jsonb, node_status text, node_message text, tokens text, attempt_number integer,
               job text, log text, request text, result text)
language plpgsql stable rows 10 as $$
declare
    owners constant jsonb := (select jsonb_object_agg(activity, drawn -> 'id') from jsonb_array_elements(drawing) drawn,
                                     jsonb_array_elements_text(drawn -> 'activities') activity);
    present constant jsonb := sluice_present_statuses(instance, root, owners);
    past constant jsonb := sluice_past_statuses(instance, root, owners);
    passed constant jsonb := (select jsonb_object_agg(id, 'SUCCESS'::text) from sluice_run, unnest(passed_node_ids) id
                              where process_instance_id = instance);
begin
    return query
    select n.ordinality, n.value, s.status,
           case when a.is_open and a.status = 'FAILED' then coalesce(a.message, present -> d.id ->> 1)
                else coalesce(present -> d.id ->> 1, a.message) end,
           case when present ? d.id then (
               select string_agg(async_task_id, ' ' order by attempt) from async_task_record
               where process_instance_id = instance and node_id = d.id and is_open
                 and status in ('INIT', 'RUNNING') and callback_node_id is not null) end,
           a.attempt, a.external_id, a.log_path, a.request_json, a.result_json
    from jsonb_array_elements(drawing) with ordinality n
    cross join lateral (select (n.value ->> 'id') collate "default" as id) d
    cross join lateral (select coalesce(present -> d.id ->> 0, past ->> d.id, passed ->> d.id, 'INIT') as status) s
    left join lateral (select * from async_task_record
                       where s.status <> 'INIT' and process_instance_id = instance and node_id = d.id
                       order by attempt desc limit 1) a on true
    order by 1;
end $$;

-- An instance may have migrated to another definition, or have ended and left no history.
create view sluice_known_run as
select run_id, coalesce(e.proc_def_id_, p.proc_def_id_, process_definition_id) as process_definition_id,
       process_instance_id, param_json, create_time, coalesce(e.start_time_, p.start_time_) as start_time,
       p.end_time_ as end_time,
       case when cancelled then 'CANCELLED' when process_instance_id is null then 'INIT'
            else sluice_instance_status(process_instance_id, process_instance_id) end as status
from sluice_run
left join act_ru_execution e on e.id_ = process_instance_id
left join sluice_past_instance p on p.id_ = process_instance_id
where process_instance_id is null or e.id_ is not null or p.id_ is not null;

-- The names in camel case are unquoted, so any spelling of their letters finds them.
create view simulation_run as
select run_id as uuid, run_id as runId, status, t.view_content as viewContent,
       (select row_to_json(p) from (values (total, reached, current)) p ("totalStep", "currentStep", "currentStepName"))
           as progress,
       total as totalStep, reached as currentStep, current as currentStepName, param_json as paramJson,
       t.uuid as templateId, r.process_definition_id as processDefinitionId, process_instance_id as processInstanceId,
       r.create_time as createTime, start_time as startTime, end_time as endTime
from sluice_known_run r
left join sluice_template t using (process_definition_id)
left join lateral (
    select count(*) as total,
           count(*) filter (where node_status in ('SUCCESS', 'SKIPPED', 'TIMEOUT'))
           + least(count(*) filter (where busy), 1) as reached,
           (array_agg(coalesce(node ->> 'name', node ->> 'id') order by place) filter (where busy))[1] as current
    from sluice_drawing d, sluice_nodes(process_instance_id, process_instance_id, nodes),
         lateral (select node_status in ('RUNNING', 'WAITING_USER', 'WAITING_CALLBACK', 'SUSPENDED', 'ERROR')
                  as busy) judged
    where d.process_definition_id = r.process_definition_id) counted on true;

-- PostgreSQL cannot look into JSON that holds a NUL, which a parameter may.
create function sluice_json(document text) returns jsonb language sql immutable
    return replace(document, '\u0000', '\ufffd')::jsonb;

create view simulation_flow_node as
select r.run_id as runId, node ->> 'id' as nodeId, node ->> 'name' as nodeName, node -> 'pre' as pre_node_ids,
       node -> 'next' as next_node_ids, node_status as status, params ->> 'inputDirId' as inputDirId,
       params ->> 'outputDirId' as outPutDirId, params::text as paramJson, request as requestJson,
       result as resultJson, node_message as message, attempt_number as attempt, job as external_id, log as log_path,
       r.process_instance_id as processInstanceId
from sluice_known_run r
join sluice_drawing using (process_definition_id)
cross join sluice_nodes(r.process_instance_id, r.process_instance_id, nodes)
cross join lateral (
    select node - '{id, name, activities, pre, next}'::text[] || coalesce((
        select sluice_json(param_json) from process_node_param p
        where p.run_id = r.run_id and p.node_id = node ->> 'id' and p.process_definition_id = r.process_definition_id),
        '{}') as params) saved;

create or replace view simulation_local_job as
select async_task_id, process_instance_id, run_id, node_id, status, message, result_json, extra_json, create_time,
       update_time, attempt, async_task_id as asyncTaskId, process_instance_id as processInstanceId,
       execution_id as executionId, callback_node_id as callbackNodeId, run_id as runId, node_id as nodeId,
       request_json as requestJson, result_json as resultJson
from async_task_record where executor = 'localApp';

-- A job that cancels work stands alone. It names its instance in handler_cfg_, and was made as its attempt ended.
create view simulation_dead_letter as
select d.id_ as jobId, coalesce(r.run_id, a.run_id) as runId, instance as processInstanceId,
       coalesce(a.node_id, d.element_id_) as nodeId, a.attempt, nullif(a.executor, '') as executor, a.external_id,
       a.log_path, d.exception_msg_ as message, d.handler_type_ as handler, d.create_time_ as createTime
from act_ru_deadletter_job d
cross join lateral (
    select d.handler_type_ = 'sluice-cancel-work' as cancels,
           case when d.handler_type_ = 'sluice-cancel-work' then d.handler_cfg_
                else d.process_instance_id_ end as instance) judged
left join lateral (
    select * from async_task_record
    where process_instance_id = instance
      and case when cancels then node_id = d.element_id_ and status in ('CANCELLED', 'FAILED')
                                 and create_time <= d.create_time_ and update_time >= d.create_time_
               else is_open and execution_id = d.execution_id_ end
    order by attempt limit 1) a on true
left join sluice_run r on r.process_instance_id = coalesce(
    a.root_process_instance_id, (select root_proc_inst_id_ from act_ru_execution where id_ = instance));
