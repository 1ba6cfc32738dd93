-- One version of a template. Rows outlive a deletion, because runs keep the version that they started with.
create table sluice_template (
    uuid varchar(64) collate "C" not null,
    version integer not null,
    name varchar(255),
    process_definition_id varchar(64) collate "C" not null unique,
    -- The request that saved it, and the viewContent or flowElements in that.
    document text not null,
    view_content text not null,
    approve_flow_id varchar(255),
    approval_instance_id varchar(64) collate "C",
    -- Set at the first run, so that the approval outlasts its history.
    approved boolean not null default false,
    deleted boolean not null default false,
    create_user varchar(255),
    create_time timestamp not null,
    primary key (uuid, version)
);

-- The newest version of each template.
create view simulation_flow_template as
select uuid, name, version, view_content as viewContent, view_content, approve_flow_id as approveFlowId,
       approve_flow_id, process_definition_id, approval_instance_id, create_user, create_time
from sluice_template t
where not deleted and version = (select max(version) from sluice_template newest where newest.uuid = t.uuid);
