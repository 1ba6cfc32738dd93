-- Notices that wait to be put into a message. A lane is what one message can reach: a person's mailbox, or the robot's
-- group. Each row is in the care of one job, its courier, which has taken it once it is writing the message.
create table sluice_notice (
    id bigint generated always as identity primary key, lane text collate "C" not null,
    recipient text collate "C" not null, event text not null, fields text not null,
    courier_id varchar(64) collate "C" not null, taken_time timestamp
);
create index on sluice_notice (lane);
create index on sluice_notice (courier_id);

-- Rate limits that all nodes share. Each turn moves booked_until on by the limit's interval.
create table sluice_pace (name text collate "C" primary key, booked_until timestamp not null);
