-- What people add to tasks and instances, and the batches that migrate instances.

-- type_ is comment or event. An event's message_ has its parts joined by _|_; a comment's is the start of full_msg_.
create table act_hi_comment (
    id_ varchar(64) collate "C" primary key, type_ varchar(255), time_ timestamp not null, user_id_ varchar(255),
    task_id_ varchar(64) collate "C", proc_inst_id_ varchar(64) collate "C", action_ varchar(255),
    message_ varchar(4000), full_msg_ bytea
);
create index on act_hi_comment (task_id_) where task_id_ is not null;
create index on act_hi_comment (proc_inst_id_) where proc_inst_id_ is not null;

create table act_hi_attachment (
    id_ varchar(64) collate "C" primary key, rev_ integer default 1, user_id_ varchar(255), name_ varchar(255),
    description_ varchar(4000), type_ varchar(255), task_id_ varchar(64) collate "C",
    proc_inst_id_ varchar(64) collate "C", url_ varchar(4000), content_id_ varchar(64) collate "C", time_ timestamp
);
create index on act_hi_attachment (task_id_) where task_id_ is not null;
create index on act_hi_attachment (proc_inst_id_) where proc_inst_id_ is not null;

-- type_ is FormProperty or VariableUpdate.
create table act_hi_detail (
    id_ varchar(64) collate "C" primary key, type_ varchar(255), proc_inst_id_ varchar(64) collate "C",
    execution_id_ varchar(64) collate "C", task_id_ varchar(64) collate "C", act_inst_id_ varchar(64) collate "C",
    name_ varchar(255), var_type_ varchar(64), rev_ integer, time_ timestamp not null,
    bytearray_id_ varchar(64) collate "C", double_ double precision, long_ bigint, text_ varchar(4000),
    text2_ varchar(4000)
);
create index on act_hi_detail (proc_inst_id_);
create index on act_hi_detail (task_id_) where task_id_ is not null;

-- Sluice writes no task log, which Flowable leaves off by default too. The table holds what is loaded into it.
create table act_hi_tsk_log (
    id_ serial primary key, type_ varchar(64), task_id_ varchar(64) collate "C" not null,
    time_stamp_ timestamp not null, user_id_ varchar(255), data_ varchar(4000), execution_id_ varchar(64) collate "C",
    proc_inst_id_ varchar(64) collate "C", proc_def_id_ varchar(64) collate "C", scope_id_ varchar(255),
    scope_definition_id_ varchar(255), sub_scope_id_ varchar(255), scope_type_ varchar(255),
    tenant_id_ varchar(255) default ''
);
create index on act_hi_tsk_log (task_id_);

create table sluice_batch (
    id_ varchar(64) collate "C" primary key, type_ varchar(64), source_id_ varchar(64) collate "C",
    target_id_ varchar(64) collate "C", create_time_ timestamp, complete_time_ timestamp, status_ varchar(64),
    tenant_id_ varchar(255), document_ text
);

-- One for each instance that a batch migrates.
create table sluice_batch_part (
    id_ varchar(64) collate "C" primary key, batch_id_ varchar(64) collate "C",
    proc_inst_id_ varchar(64) collate "C", complete_time_ timestamp, status_ varchar(64), failure_ text
);
create index on sluice_batch_part (batch_id_);
