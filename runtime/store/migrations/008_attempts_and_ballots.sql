-- What attempts and approvals keep on the engine's own rows.

alter table act_ru_execution add approval_ text, add is_withdrawn_ boolean;
alter table act_ru_task add outcome_ text, add approval_ text;
alter table sluice_past_task add outcome_ text, add approval_ text, add is_void_ boolean;

alter table async_task_record
    add attempt integer not null default 1, add request_json text, add external_id text, add log_path text;

update async_task_record r set attempt = counted.attempt
from (select async_task_id, row_number() over (partition by process_instance_id, node_id order by create_time) as attempt
      from async_task_record) counted
where counted.async_task_id = r.async_task_id and counted.attempt > 1;
