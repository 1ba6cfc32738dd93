-- Roles, tenants of users, and company accounts.

insert into act_id_priv select name, name from unnest(array['designer', 'worker']) name;

update act_id_user set tenant_id_ = '' where id_ = 'admin';
-- Tells at once whether anyone is bound to a tenant.
create index on act_id_user (tenant_id_) where tenant_id_ <> '';

-- Whether a sync has named the row, so that a later one may remove it.
alter table act_id_user add column is_synced_ boolean not null default false;
alter table act_id_group add column is_synced_ boolean not null default false;
