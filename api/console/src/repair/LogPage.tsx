import { Chip, NativeSelect, TextInput } from '@mantine/core';
import dayjs from 'dayjs';
import { Panel } from '../ui/Panel';
import { SearchInput } from '../ui/SearchInput';
import { useUrlState } from '../ui/useUrlState';
import { useMessages } from './messages';
import { RepairLog } from './RepairLog';
import { RepairPage } from './RepairPage';

export function LogPage() {
  const t = useMessages();
  const [state, setState] = useUrlState({ text: '', operator: '', action: '', from: '', until: '', bulkId: '' });
  const { from, until, ...rest } = state;
  const filter = { ...rest, after: dayjs(from).startOf('day').toJSON(), before: dayjs(until).endOf('day').toJSON() };
  const actions = Object.entries(t.actions).map(([value, label]) => ({ value, label }));
  const day = (name: 'from' | 'until') => (
    <TextInput
      type="date"
      aria-label={t[name]}
      title={t[name]}
      defaultValue={state[name]}
      onChange={({ target }) => setState({ [name]: target.value }, { replace: true })}
    />
  );

  const filters = (
    <>
      <SearchInput label={t.searchLog} value={state.text} onChange={(text) => setState({ text })} />
      <SearchInput label={t.who} w={150} value={state.operator} onChange={(operator) => setState({ operator })} />
      <NativeSelect
        aria-label={t.what}
        data={[{ value: '', label: t.allActions }, ...actions]}
        value={state.action}
        onChange={({ target }) => setState({ action: target.value })}
      />
      {day('from')}–{day('until')}
      {state.bulkId && (
        <Chip checked variant="light" onChange={() => setState({ bulkId: '' })}>
          {t.oneBulk}
        </Chip>
      )}
    </>
  );
  return (
    <RepairPage>
      <Panel flush actions={filters}>
        <RepairLog filter={filter} />
      </Panel>
    </RepairPage>
  );
}
