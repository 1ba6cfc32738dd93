-- For a localApp step: whose it is (empty for nobody's), which application it needs, and the agent that has taken it.
-- The first two are null until somebody has asked for the waiting steps.
alter table async_task_record add local_user text, add local_application text, add local_agent text;
create index on async_task_record (local_user, create_time) where is_open and executor = 'localApp';
