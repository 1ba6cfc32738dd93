-- A browser's sign-in. id_ is a digest of the cookie, and proof_ is sealed with it. A company account need not be in
-- act_id_user, so there is no foreign key.
create table sluice_session (
    id_ varchar(64) collate "C" primary key, user_id_ varchar(64) collate "C" not null, proof_ bytea not null,
    expires_ timestamp not null
);
