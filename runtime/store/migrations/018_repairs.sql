-- The causes of dead letters, the log of repairs, and repairs in bulk.

-- A message's first line, with # for each UUID, long hexadecimal or mixed id, and number.
create function sluice_cause(message text) returns text language sql immutable
    return regexp_replace(
        left(split_part(ltrim(coalesce(message, ''), E' \t\r\n'), E'\n', 1), 500),
        '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{8,}|[a-z0-9]*[0-9][a-z]+[0-9][a-z0-9]*'
        '|(?:\Y-)?[0-9]+(?:[.,][0-9]+)*', '#', 'gi');

-- Stored, because matching that pattern against every dead letter would make their list slow just when it is long.
alter table act_ru_deadletter_job add cause_ text collate "C" generated always as (sluice_cause(exception_msg_)) stored;

-- `changes` is an array of {of, name, old, oldType, new, newType}.
create table sluice_repair_log (
    id varchar(64) collate "C" primary key, action varchar(32) not null, operator text, reason text,
    instance_id varchar(64) collate "C", root_instance_id varchar(64) collate "C",
    definition_id varchar(64) collate "C", business_key text, node_id text, changes json not null,
    bulk_id varchar(64) collate "C", tenant_id varchar(255) not null, create_time timestamp not null
);
create index on sluice_repair_log (instance_id);
create index on sluice_repair_log (root_instance_id);
create index on sluice_repair_log (bulk_id) where bulk_id is not null;

-- `variables` is emptied at the end, so that the values last no longer than the log's entries.
create table sluice_bulk_repair (
    id varchar(64) collate "C" primary key, action varchar(32) not null, node_id text not null,
    all_branches boolean not null, variables text, operator text, reason text, tenant_id varchar(255),
    total integer not null, failed integer not null default 0, skipped integer not null default 0,
    stopped boolean not null default false, create_time timestamp not null, end_time timestamp
);

-- An item is deleted in the commit that repairs it. One that could not be repaired stays, with its error.
create table sluice_bulk_repair_item (
    bulk_id varchar(64) collate "C", number integer, instance_id text collate "C" not null,
    job_id text collate "C" not null, error text, primary key (bulk_id, number)
);
create index on sluice_bulk_repair_item (instance_id) where error is not null;
