-- Running work and the repository, with Flowable's names and columns. Columns of Sluice's own come last.
-- Times are UTC. There are no foreign keys: a root's revision keeps its rows consistent.

create table act_ge_bytearray (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, name_ varchar(255),
    deployment_id_ varchar(64) collate "C", bytes_ bytea, generated_ boolean default false
);
create index on act_ge_bytearray (deployment_id_) where deployment_id_ is not null;

create table act_re_deployment (
    id_ varchar(64) collate "C" primary key, name_ varchar(255), category_ varchar(255), key_ varchar(255),
    tenant_id_ varchar(255) default '', deploy_time_ timestamp, derived_from_ varchar(64) collate "C",
    derived_from_root_ varchar(64) collate "C", parent_deployment_id_ varchar(255) collate "C",
    engine_version_ varchar(255)
);

create table act_re_procdef (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, category_ varchar(255), name_ varchar(255),
    key_ varchar(255), version_ integer, deployment_id_ varchar(64) collate "C", resource_name_ varchar(4000),
    dgrm_resource_name_ varchar(4000), description_ varchar(4000), has_start_form_key_ boolean,
    has_graphical_notation_ boolean, suspension_state_ integer, tenant_id_ varchar(255) default '',
    derived_from_ varchar(64) collate "C", derived_from_root_ varchar(64) collate "C",
    derived_version_ integer default 0, engine_version_ varchar(255)
);
create unique index on act_re_procdef (key_, tenant_id_, version_, derived_version_);
create index on act_re_procdef (deployment_id_);

create table act_re_model (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, name_ varchar(255), key_ varchar(255),
    category_ varchar(255), create_time_ timestamp, last_update_time_ timestamp, version_ integer,
    meta_info_ varchar(4000), deployment_id_ varchar(64) collate "C", editor_source_value_id_ varchar(64) collate "C",
    editor_source_extra_value_id_ varchar(64) collate "C", tenant_id_ varchar(255) default ''
);

create table act_id_user (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, first_ varchar(255), last_ varchar(255),
    display_name_ varchar(255), email_ varchar(255), pwd_ varchar(255), picture_id_ varchar(64) collate "C",
    tenant_id_ varchar(255) default ''
);

create table act_ru_execution (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, proc_inst_id_ varchar(64) collate "C",
    business_key_ varchar(255), parent_id_ varchar(64) collate "C", proc_def_id_ varchar(64) collate "C",
    super_exec_ varchar(64) collate "C", root_proc_inst_id_ varchar(64) collate "C", act_id_ varchar(255),
    is_active_ boolean, is_concurrent_ boolean default false, is_scope_ boolean,
    is_event_scope_ boolean default false, is_mi_root_ boolean, suspension_state_ integer, cached_ent_state_ integer,
    tenant_id_ varchar(255) default '', name_ varchar(255), start_act_id_ varchar(255), start_time_ timestamp,
    start_user_id_ varchar(255), lock_time_ timestamp, lock_owner_ varchar(255),
    is_count_enabled_ boolean default false, evt_subscr_count_ integer default 0, task_count_ integer default 0,
    job_count_ integer default 0, timer_job_count_ integer default 0, susp_job_count_ integer default 0,
    deadletter_job_count_ integer default 0, external_worker_job_count_ integer default 0,
    var_count_ integer default 0, id_link_count_ integer default 0, callback_id_ varchar(255),
    callback_type_ varchar(255), reference_id_ varchar(255), reference_type_ varchar(255),
    propagated_stage_inst_id_ varchar(255), business_status_ varchar(255),
    -- 0 none, 1 instance, 2 task, 3 activity, 4 audit, 5 full. Tasks, variables and links have their instance's.
    history_level_ integer default 4,
    -- The present visit. History shows it as an open activity while visit_open_ holds and visit_start_ is set.
    visit_ integer, visit_scope_ integer, visit_causes_ integer[], visit_open_ boolean, visit_start_ timestamp,
    visit_type_ text, visit_name_ text, visit_task_ text, visit_assignee_ text, visit_called_ text,
    is_triggered_ boolean
) with (fillfactor = 80);
create index on act_ru_execution (proc_inst_id_);
create index on act_ru_execution (business_key_) where business_key_ is not null;
create index on act_ru_execution (root_proc_inst_id_) where super_exec_ is not null;

create table act_ru_task (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, execution_id_ varchar(64) collate "C",
    proc_inst_id_ varchar(64) collate "C", proc_def_id_ varchar(64) collate "C", task_def_id_ varchar(64) collate "C",
    scope_id_ varchar(255) collate "C", sub_scope_id_ varchar(255) collate "C", scope_type_ varchar(255),
    scope_definition_id_ varchar(255), propagated_stage_inst_id_ varchar(255), state_ varchar(255),
    name_ varchar(255), parent_task_id_ varchar(64) collate "C", description_ varchar(4000),
    task_def_key_ varchar(255), owner_ varchar(255), assignee_ varchar(255), delegation_ varchar(64),
    priority_ integer, create_time_ timestamp, in_progress_time_ timestamp, in_progress_started_by_ varchar(255),
    claim_time_ timestamp, claimed_by_ varchar(255), suspended_time_ timestamp, suspended_by_ varchar(255),
    in_progress_due_date_ timestamp, due_date_ timestamp, category_ varchar(255), suspension_state_ integer,
    tenant_id_ varchar(255) default '', form_key_ varchar(255), is_count_enabled_ boolean default false,
    var_count_ integer default 0, id_link_count_ integer default 0, sub_task_count_ integer default 0,
    last_updated_time_ timestamp, history_level_ integer default 4
);
create index on act_ru_task (proc_inst_id_);
create index on act_ru_task (assignee_) where assignee_ is not null;
create index on act_ru_task (owner_) where owner_ is not null;
create index on act_ru_task (parent_task_id_) where parent_task_id_ is not null;

create table act_ru_variable (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, type_ varchar(255), name_ varchar(255),
    execution_id_ varchar(64) collate "C", proc_inst_id_ varchar(64) collate "C", task_id_ varchar(64) collate "C",
    scope_id_ varchar(255) collate "C", sub_scope_id_ varchar(255) collate "C", scope_type_ varchar(255),
    bytearray_id_ varchar(64) collate "C", double_ double precision, long_ bigint, text_ varchar(4000),
    text2_ varchar(4000), meta_info_ varchar(4000),
    create_time_ timestamp, last_updated_time_ timestamp, history_level_ integer default 4,
    -- Of the name and the value; null for a value that no search can name.
    hash_ integer
) with (fillfactor = 80);
create index on act_ru_variable (proc_inst_id_);
create index on act_ru_variable (task_id_) where task_id_ is not null;
create index on act_ru_variable (hash_) where hash_ is not null;

create table act_ru_identitylink (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, group_id_ varchar(255), type_ varchar(255),
    user_id_ varchar(255), task_id_ varchar(64) collate "C", proc_inst_id_ varchar(64) collate "C",
    proc_def_id_ varchar(64) collate "C", scope_id_ varchar(255) collate "C", sub_scope_id_ varchar(255) collate "C",
    scope_type_ varchar(255), scope_definition_id_ varchar(255),
    create_time_ timestamp, history_level_ integer default 4,
    -- For a candidate of a task that has no assignee, when the task was created. An inbox is sorted and counted by it,
    -- without reading each of its tasks. The triggers below keep it.
    offered_since_ timestamp
);
create index on act_ru_identitylink (proc_inst_id_) where proc_inst_id_ is not null;
create index on act_ru_identitylink (task_id_) where task_id_ is not null;
create index on act_ru_identitylink (proc_def_id_) where proc_def_id_ is not null;
create index on act_ru_identitylink (group_id_) where group_id_ is not null;
create index on act_ru_identitylink (user_id_) where user_id_ is not null;

create function sluice_offer_link() returns trigger language plpgsql as $$
begin
    select create_time_ into new.offered_since_ from act_ru_task where id_ = new.task_id_ and assignee_ is null;
    return new;
end $$;
create trigger sluice_offer before insert on act_ru_identitylink for each row
when (new.type_ = 'candidate' and new.task_id_ is not null) execute function sluice_offer_link();

create function sluice_offer_task() returns trigger language plpgsql as $$
begin
    update act_ru_identitylink set offered_since_ = case when new.assignee_ is null then new.create_time_ end
    where task_id_ = new.id_ and type_ = 'candidate';
    return null;
end $$;
create trigger sluice_offer after update on act_ru_task for each row
when ((old.assignee_ is null) <> (new.assignee_ is null) or old.create_time_ <> new.create_time_)
execute function sluice_offer_task();

create table act_ru_event_subscr (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, event_type_ varchar(255),
    event_name_ varchar(255), execution_id_ varchar(64) collate "C", proc_inst_id_ varchar(64) collate "C",
    activity_id_ varchar(64) collate "C", configuration_ varchar(255), created_ timestamp,
    proc_def_id_ varchar(64) collate "C", sub_scope_id_ varchar(64) collate "C", scope_id_ varchar(64) collate "C",
    scope_definition_id_ varchar(64) collate "C", scope_definition_key_ varchar(255), scope_type_ varchar(64),
    lock_time_ timestamp, lock_owner_ varchar(255), tenant_id_ varchar(255) default ''
);
create index on act_ru_event_subscr ((coalesce(proc_inst_id_, proc_def_id_)));
create index on act_ru_event_subscr (event_name_, proc_inst_id_);

-- A job of no instance belongs to its definition, or else stands alone.
create table act_ru_job (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, category_ varchar(255), type_ varchar(255),
    lock_exp_time_ timestamp, lock_owner_ varchar(255), exclusive_ boolean, execution_id_ varchar(64) collate "C",
    process_instance_id_ varchar(64) collate "C", proc_def_id_ varchar(64) collate "C", element_id_ varchar(255),
    element_name_ varchar(255), scope_id_ varchar(255) collate "C", sub_scope_id_ varchar(255) collate "C",
    scope_type_ varchar(255), scope_definition_id_ varchar(255), correlation_id_ varchar(255) collate "C",
    retries_ integer, exception_stack_id_ varchar(64) collate "C", exception_msg_ varchar(4000), duedate_ timestamp,
    repeat_ varchar(255), handler_type_ varchar(255), handler_cfg_ varchar(4000),
    custom_values_id_ varchar(64) collate "C", create_time_ timestamp, tenant_id_ varchar(255) default ''
);
create index on act_ru_job (process_instance_id_);
create index on act_ru_job ((coalesce(proc_def_id_, id_))) where process_instance_id_ is null;

create table act_ru_timer_job (like act_ru_job including defaults, primary key (id_));
create index on act_ru_timer_job (process_instance_id_);
create index on act_ru_timer_job ((coalesce(proc_def_id_, id_))) where process_instance_id_ is null;
create index on act_ru_timer_job (duedate_);

create table act_ru_suspended_job (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, category_ varchar(255), type_ varchar(255),
    exclusive_ boolean, execution_id_ varchar(64) collate "C", process_instance_id_ varchar(64) collate "C",
    proc_def_id_ varchar(64) collate "C", element_id_ varchar(255), element_name_ varchar(255),
    scope_id_ varchar(255) collate "C", sub_scope_id_ varchar(255) collate "C", scope_type_ varchar(255),
    scope_definition_id_ varchar(255), correlation_id_ varchar(255) collate "C", retries_ integer,
    exception_stack_id_ varchar(64) collate "C", exception_msg_ varchar(4000), duedate_ timestamp,
    repeat_ varchar(255), handler_type_ varchar(255), handler_cfg_ varchar(4000),
    custom_values_id_ varchar(64) collate "C", create_time_ timestamp, tenant_id_ varchar(255) default ''
);
create index on act_ru_suspended_job (process_instance_id_);
create index on act_ru_suspended_job ((coalesce(proc_def_id_, id_))) where process_instance_id_ is null;

create table act_ru_deadletter_job (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, category_ varchar(255), type_ varchar(255),
    exclusive_ boolean, execution_id_ varchar(64) collate "C", process_instance_id_ varchar(64) collate "C",
    proc_def_id_ varchar(64) collate "C", element_id_ varchar(255), element_name_ varchar(255),
    scope_id_ varchar(255) collate "C", sub_scope_id_ varchar(255) collate "C", scope_type_ varchar(255),
    scope_definition_id_ varchar(255), correlation_id_ varchar(255) collate "C",
    exception_stack_id_ varchar(64) collate "C", exception_msg_ varchar(4000), duedate_ timestamp,
    repeat_ varchar(255), handler_type_ varchar(255), handler_cfg_ varchar(4000),
    custom_values_id_ varchar(64) collate "C", create_time_ timestamp, tenant_id_ varchar(255) default ''
);
create index on act_ru_deadletter_job (process_instance_id_);
create index on act_ru_deadletter_job ((coalesce(proc_def_id_, id_))) where process_instance_id_ is null;

create table act_ru_external_job (like act_ru_job including defaults, primary key (id_));
create index on act_ru_external_job (process_instance_id_);
create index on act_ru_external_job (handler_cfg_, id_);
