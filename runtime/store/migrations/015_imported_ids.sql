-- Imported ids are any text, so unlike Sluice's own they do not tell where in history their entry is.

-- The ids that an imported instance's activities had, as JSON arrays. Visit N is at place N % 32 of part N / 32.
create table sluice_imported_visit (
    proc_inst_id_ varchar(64) collate "C" not null, part_ integer not null, ids_ text not null
);
create index on sluice_imported_visit (proc_inst_id_, part_);

-- Of the pack's binary variables, those whose ids do not begin like their holder's.
alter table sluice_pack add stray_ids_ text[];
create index on sluice_pack using gin (stray_ids_) where stray_ids_ is not null;

-- What the ids of an imported instance's new entries begin with.
create function sluice_alias(imported text) returns text language sql stable
    return left(encode(substr(sha256(convert_to(imported, 'UTF8')), 1, 16), 'hex')::uuid::text, 28);

create function sluice_imported_entry_id(owner text, number integer) returns text language plpgsql stable as $$
begin
    return coalesce(
        (select ids_::json ->> (number % 32) from sluice_imported_visit
         where proc_inst_id_ = owner collate "C" and part_ = number / 32),
        sluice_alias(owner) || lpad(to_hex(number), 8, '0'));
end $$;

create or replace function sluice_entry_id(owner text, number integer) returns varchar language sql stable
    return case when substr(owner, 29) = '00000000' then left(owner, 28) || lpad(to_hex(number), 8, '0')
                else sluice_imported_entry_id(owner, number) end;

-- The instance or standalone task whose pack would hold a binary variable.
create function sluice_variable_holder(variable text) returns text language sql stable
    return coalesce(
        (select coalesce(proc_inst_id_, task_id_) from sluice_pack
         where stray_ids_ is not null and stray_ids_ @> array[variable] order by first_time_ limit 1),
        left(variable, 28) || '00000000');

-- The instance of an activity. For an imported instance this is a scan: an index would be as large as the packs.
create function sluice_visit_holder(visit text) returns text language sql stable
    return coalesce(
        (select id_ from act_hi_procinst where id_ = left(visit, 28) || '00000000' collate "C"),
        (select proc_inst_id_ from sluice_imported_visit where strpos(ids_, to_json(visit)::text) > 0 limit 1),
        (select proc_inst_id_ from sluice_imported_visit where sluice_alias(proc_inst_id_) = left(visit, 28) limit 1),
        left(visit, 28) || '00000000');
