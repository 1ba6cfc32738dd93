import { Button, Pill, Select } from '@mantine/core';
import { DatePickerInput } from '@mantine/dates';
import { IconCalendar, IconEqual, IconVariable } from '@tabler/icons-react';
import dayjs from 'dayjs';
import { useState } from 'react';
import { nameOf, useDefinitions } from '../definitions/counts';
import { useFormat } from '../ui/format';
import { useCommon } from '../ui/messages';
import { SearchInput } from '../ui/SearchInput';
import { type InstanceFilter, noFilter } from './links';
import { useMessages } from './messages';

interface Props {
  filter: typeof noFilter;
  onChange: (changes: InstanceFilter) => void;
}

const isWholeDays = ({ startedAfter, startedBefore }: Props['filter']) =>
  dayjs(startedAfter).isSame(dayjs(startedAfter).startOf('day')) &&
  dayjs(startedBefore).isSame(dayjs(startedBefore).endOf('day'));

function Days({ filter, onChange }: Props) {
  const messages = useMessages();
  const { pages } = useCommon();
  const [firstPicked, setFirstPicked] = useState<string | null>(null);
  const dayOf = (time: string) => (isWholeDays(filter) ? dayjs(time).format('YYYY-MM-DD') : null);
  return (
    <DatePickerInput
      type="range"
      allowSingleDateInRange
      aria-label={messages.started}
      ariaLabels={{ previousMonth: pages.previous, nextMonth: pages.next }}
      placeholder={messages.anyDate}
      valueFormat="MM-DD"
      leftSection={<IconCalendar size={16} />}
      miw={150}
      value={firstPicked ? [firstPicked, null] : [dayOf(filter.startedAfter), dayOf(filter.startedBefore)]}
      onChange={([first, last]) => {
        setFirstPicked(last ? null : first);
        if (last)
          onChange({ startedAfter: dayjs(first).toISOString(), startedBefore: dayjs(last).endOf('day').toISOString() });
      }}
    />
  );
}

/** The filters that links bring, and that have no field. */
function Narrowings({ filter, onChange }: Props) {
  const messages = useMessages();
  const format = useFormat();
  const names = Object.keys(messages.narrowed) as (keyof typeof messages.narrowed)[];
  return names
    .filter((name) => filter[name] && !(name.startsWith('started') && isWholeDays(filter)))
    .map((name) => {
      const isTime = /After|Before/.test(name);
      const value = name === 'processDefinitionId' ? filter[name].replace(/:(\d+):[^:]*$/, ' v$1') : filter[name];
      const label = `${messages.narrowed[name]}: ${isTime ? format.time(value) : value}`;
      return (
        <Pill
          key={name}
          size="md"
          withRemoveButton
          removeButtonProps={{ 'aria-label': messages.removeFilter(label), 'aria-hidden': false, tabIndex: 0 }}
          onRemove={() => onChange({ [name]: '', ...(name === 'processDefinitionId' && { nodeId: '' }) })}
        >
          {label}
        </Pill>
      );
    });
}

export function Filters({ filter, onChange }: Props) {
  const messages = useMessages();
  const definitions = new Map(useDefinitions().data?.definitions.map((each) => [each.key, nameOf(each)]));
  const typed = (name: 'search' | 'variableName' | 'variableValue') => ({
    value: filter[name],
    onChange: (text: string) => onChange({ [name]: text }),
  });
  return (
    <>
      <SearchInput label={messages.search} flex="1 1 200px" {...typed('search')} />
      <Select
        aria-label={useCommon().status}
        placeholder={messages.anyStatus}
        w={130}
        clearable
        maxDropdownHeight={400}
        data={Object.entries(messages.states).map(([value, label]) => ({ value, label }))}
        value={filter.state || null}
        onChange={(state) =>
          onChange({ state: state ?? '', ...(state !== 'running' && state !== 'failed' && { nodeId: '' }) })
        }
      />
      <Select
        aria-label={messages.definition}
        placeholder={messages.anyDefinition}
        w={190}
        clearable
        searchable
        limit={100}
        data={[...definitions].map(([value, label]) => ({ value, label }))}
        value={filter.processDefinitionKey || null}
        onChange={(key) => onChange({ processDefinitionKey: key ?? '', processDefinitionId: '', nodeId: '' })}
      />
      <Days filter={filter} onChange={onChange} />
      <SearchInput
        label={messages.variable}
        w={135}
        leftSection={<IconVariable size={16} />}
        {...typed('variableName')}
      />
      <SearchInput label={messages.value} w={135} leftSection={<IconEqual size={16} />} {...typed('variableValue')} />
      <Narrowings filter={filter} onChange={onChange} />
      {Object.values(filter).some(Boolean) && (
        <Button variant="subtle" px="xs" onClick={() => onChange(noFilter)}>
          {messages.clear}
        </Button>
      )}
    </>
  );
}
