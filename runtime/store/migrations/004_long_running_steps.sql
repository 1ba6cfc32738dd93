-- A run's parameters for one drawn task.
create table process_node_param (
    run_id varchar(255) collate "C" not null,
    node_id varchar(255) not null,
    process_definition_id varchar(64) collate "C" not null,
    process_instance_id varchar(64) collate "C",
    param_json text not null,
    create_time timestamp not null,
    update_time timestamp not null,
    primary key (run_id, node_id, process_definition_id)
);
create index on process_node_param (process_instance_id) where process_instance_id is not null;

-- One attempt of a long-running step. async_task_id is a secret.
create table async_task_record (
    async_task_id varchar(64) collate "C" primary key,
    process_instance_id varchar(64) collate "C" not null,
    root_process_instance_id varchar(64) collate "C" not null,
    execution_id varchar(64) collate "C" not null,
    run_id varchar(255),
    node_id varchar(255) not null,
    callback_node_id varchar(255),
    executor varchar(64) not null,
    status varchar(16) not null,
    message text,
    result_json text,
    extra_json text,
    -- False once its token has moved on; from then on the row never changes.
    is_open boolean not null,
    create_time timestamp not null,
    update_time timestamp not null
);
create index on async_task_record (process_instance_id);

-- What local applications reported about themselves in their callbacks.
create view simulation_local_job as
select async_task_id, process_instance_id, run_id, node_id, status, message, result_json, extra_json, create_time,
       update_time
from async_task_record where executor = 'localApp';
