-- What guards a commit.

create table sluice_root (
    id_ varchar(64) collate "C" primary key,
    revision_ bigint not null,
    last_number_ integer not null
) with (fillfactor = 50);

-- One row. Deployments, definition changes and identity changes raise it.
create table sluice_catalogue (revision_ bigint not null);
insert into sluice_catalogue values (1);

-- Each committing connection stores the number of its batch, so that a lost reply can be looked up.
create table sluice_writer (
    id_ varchar(64) collate "C" primary key,
    batch_ bigint not null,
    seen_ timestamptz not null default now()
) with (fillfactor = 10);

-- Aborts a batch whose commands must run again. `what` is catalogue, roots, leases or writer.
create function sluice_stale(what text, ids text[] default '{}') returns void language plpgsql as $$
begin
    raise exception using errcode = 'SL001', message = what, detail = array_to_string(ids, E'\n');
end $$;

create function sluice_begin(writer text, batch bigint, catalogue bigint, raises boolean) returns void
language plpgsql as $$
begin
    -- An advisory lock, because a shared row lock would write to the row on every commit.
    if raises then
        perform pg_advisory_xact_lock(1397511497, 1);
        update sluice_catalogue set revision_ = revision_ + 1 where revision_ = catalogue;
    else
        perform pg_advisory_xact_lock_shared(1397511497, 1);
        perform from sluice_catalogue where revision_ = catalogue;
    end if;
    if not found then
        perform sluice_stale('catalogue');
    end if;
    update sluice_writer set batch_ = batch, seen_ = now() where id_ = writer and batch_ < batch;
    if not found then
        perform sluice_stale('writer');
    end if;
end $$;
