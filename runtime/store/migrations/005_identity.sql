-- Groups, privileges and tokens. ACT_ID_USER is in the first migration.

create table act_id_group (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, name_ varchar(255), type_ varchar(255)
);

create table act_id_membership (
    user_id_ varchar(64) collate "C" references act_id_user on delete cascade,
    group_id_ varchar(64) collate "C" references act_id_group on delete cascade,
    primary key (user_id_, group_id_)
);
create index on act_id_membership (group_id_);

-- In the collation of the identity links' column, so that a comparison with it can use its index.
create view sluice_member as
select user_id_, group_id_ collate "default" as group_id_ from act_id_membership;

create table act_id_info (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1,
    user_id_ varchar(64) collate "C" references act_id_user on delete cascade, type_ varchar(64), key_ varchar(255),
    value_ varchar(255), password_ bytea, parent_id_ varchar(255),
    unique (user_id_, key_)
);

-- Users' pictures. name_ is the media type.
create table act_id_bytearray (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, name_ varchar(255), bytes_ bytea
);

create table act_id_priv (id_ varchar(64) collate "C" primary key, name_ varchar(255) not null);
insert into act_id_priv select name, name from unnest(array['administrator', 'operator', 'on-behalf']) name;

create table act_id_priv_mapping (
    id_ varchar(64) collate "C" primary key, priv_id_ varchar(64) collate "C" not null references act_id_priv,
    user_id_ varchar(255) collate "C" references act_id_user on delete cascade,
    group_id_ varchar(255) collate "C" references act_id_group on delete cascade,
    unique (user_id_, priv_id_),
    unique (group_id_, priv_id_)
);

-- Bearer tokens. token_value_ is a digest of the secret, and token_data_ the name that its owner gave it.
create table act_id_token (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, token_value_ varchar(255) unique,
    token_date_ timestamp, ip_address_ varchar(255), user_agent_ varchar(255),
    user_id_ varchar(255) collate "C" references act_id_user on delete cascade, token_data_ varchar(2000),
    expires_ timestamp
);
create index on act_id_token (user_id_);

-- schema.version names the Flowable schema that the ACT_* tables follow. Sluice's own version is in sluice_schema.
create table act_ge_property (name_ varchar(64) primary key, value_ varchar(300), rev_ integer default 1);
create table act_id_property (name_ varchar(64) primary key, value_ varchar(300), rev_ integer default 1);
insert into act_ge_property values ('schema.version', '7.2.0.2');
insert into act_id_property values ('schema.version', '7.2.0.2');

-- The rest stay empty, for saved SQL that names them. History is never written by jobs, and entity links, which tie
-- processes to cases, are off by default in Flowable too.

create table act_ru_history_job (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, lock_exp_time_ timestamp,
    lock_owner_ varchar(255), retries_ integer, exception_stack_id_ varchar(64), exception_msg_ varchar(4000),
    handler_type_ varchar(255), handler_cfg_ varchar(4000), custom_values_id_ varchar(64),
    adv_handler_cfg_id_ varchar(64), create_time_ timestamp, scope_type_ varchar(255),
    tenant_id_ varchar(255) default ''
);

create table act_ru_entitylink (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, create_time_ timestamp, link_type_ varchar(255),
    scope_id_ varchar(255), sub_scope_id_ varchar(255), scope_type_ varchar(255), scope_definition_id_ varchar(255),
    parent_element_id_ varchar(255), ref_scope_id_ varchar(255), ref_scope_type_ varchar(255),
    ref_scope_definition_id_ varchar(255), root_scope_id_ varchar(255), root_scope_type_ varchar(255),
    hierarchy_type_ varchar(255)
);

create view act_hi_entitylink as
select id_, link_type_, create_time_, scope_id_, sub_scope_id_, scope_type_, scope_definition_id_, parent_element_id_,
       ref_scope_id_, ref_scope_type_, ref_scope_definition_id_, root_scope_id_, root_scope_type_, hierarchy_type_
from act_ru_entitylink;
