create table stock (item varchar(40) primary key, amount integer not null);
insert into stock values ('bolt', 1000), ('bracket', 20);
