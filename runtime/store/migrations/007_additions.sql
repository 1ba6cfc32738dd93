-- What Sluice adds to Flowable's API. None of it is touched by a request that does not ask for it.

-- A request that came with an Idempotency-Key. The id is a digest of user and key, and the answer is sealed with them.
create table sluice_request (
    id_ varchar(64) collate "C" primary key,
    fingerprint_ varchar(64) collate "C" not null,
    -- Null while the request has acted but has no answer yet.
    answer_ bytea,
    expires_ timestamp not null
);
create index on sluice_request (expires_);

-- A message that waits for its receiver.
create table sluice_message (
    id_ varchar(64) collate "C" primary key,
    position_ bigint generated always as identity,
    name_ varchar(255) not null,
    tenant_id_ varchar(255) not null,
    correlation_key_ varchar(255) not null,
    -- JSON objects.
    match_ text not null,
    variables_ text not null,
    expires_ timestamp not null,
    failures_ integer not null default 0,
    failure_ text,
    retry_time_ timestamp
);
create index on sluice_message (correlation_key_, position_);
create index on sluice_message (expires_);

create function sluice_key_holder(business_key text, definition_key text, tenant text, besides text) returns text
language sql stable as $$
    select e.id_ from act_ru_execution e
    where e.business_key_ = business_key and e.parent_id_ is null and e.tenant_id_ = tenant and e.id_ <> besides
      and (select key_ from act_re_procdef d where d.id_ = e.proc_def_id_) = definition_key
    limit 1
$$;

-- The lock makes rivals commit one after the other, and the look that follows it sees what the earlier one wrote.
create function sluice_require_unique_key(business_key text, definition_key text, tenant text, instance text)
returns void language plpgsql as $$
begin
    perform pg_advisory_xact_lock(1397511498, hashtext(business_key));
    if sluice_key_holder(business_key, definition_key, tenant, instance) is not null then
        perform sluice_stale('roots');
    end if;
end $$;
