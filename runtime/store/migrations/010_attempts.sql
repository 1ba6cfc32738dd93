alter table async_task_record
    add attempt integer not null default 1, add request_json text, add external_id text, add log_path text;

update async_task_record r set attempt = counted.attempt
from (select async_task_id, row_number() over (partition by process_instance_id, node_id order by create_time) as attempt
      from async_task_record) counted
where counted.async_task_id = r.async_task_id and counted.attempt > 1;
