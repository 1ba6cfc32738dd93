import { MultiSelect } from '@mantine/core';
import { useDebouncedValue, useDisclosure } from '@mantine/hooks';
import { Fragment, useState } from 'react';
import { useApi } from '../shell/queries';
import { useMessages } from './messages';

const peopleUrl = '/api/v1/people';

type Found = { data: { id: string; name: string | null }[] };

/** A user's name, or their id if they have none. */
export function Person({ id }: { id: string }) {
  const name = useApi<Found>(peopleUrl, { id }, { live: false }).data?.data[0]?.name;
  return <span title={id}>{name ?? id}</span>;
}

export function People({ ids }: { ids: string[] }) {
  return ids.map((id, index) => (
    <Fragment key={index}>
      {index > 0 && ', '}
      <Person id={id} />
    </Fragment>
  ));
}

interface Props {
  label: string;
  value: string[];
  onChange: (ids: string[]) => void;
  single?: boolean;
}

/** Searches the directory. Someone who signs in with a company account may not be in it, so any id can be given. */
export function PeopleInput({ label, value, onChange, single }: Props) {
  const t = useMessages();
  const [typed, setTyped] = useState('');
  const [isOpen, { open, close }] = useDisclosure();
  const [search] = useDebouncedValue(typed.trim(), 150);
  const query = useApi<Found>(peopleUrl, { search }, { live: false, keepPrevious: true });
  const labels = new Map(query.data?.data.map(({ id, name }) => [id, name ? `${name} (${id})` : id]));
  if (search && !query.isFetching && !labels.has(search)) labels.set(search, t.unknownPerson(search));

  return (
    <MultiSelect
      label={label}
      required
      searchable
      placeholder={value.length > 0 ? undefined : t.findPerson}
      data={[...labels].map(([id, text]) => ({ value: id, label: text }))}
      filter={({ options }) => options}
      value={value}
      onChange={(ids) => {
        onChange(single ? ids.slice(-1) : ids);
        close();
      }}
      searchValue={typed}
      onSearchChange={(text) => {
        setTyped(text);
        if (text) open();
      }}
      dropdownOpened={isOpen}
      onDropdownClose={close}
      data-autofocus
    />
  );
}
