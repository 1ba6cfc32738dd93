import { Anchor, Badge, NativeSelect, Text } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { api, path, withParams } from '../shell/http';
import { useApi } from '../shell/queries';
import type { Column } from '../ui/DataTable';
import { useFormat } from '../ui/format';
import { useCommon } from '../ui/messages';
import { PagedTable } from '../ui/PagedTable';
import { Panel } from '../ui/Panel';
import { SearchInput } from '../ui/SearchInput';
import { Empty } from '../ui/states';
import { Time } from '../ui/Time';
import { useUrlState } from '../ui/useUrlState';
import { type Action, type DeadLetterFilter, type Group, type Groups, groupsUrl } from './api';
import { DeadLettersDialog } from './BulkDialogs';
import { Aside, nodeNameOf, processNameOf } from './cells';
import { useMessages } from './messages';
import { RepairButtons } from './RepairButtons';
import { RepairPage } from './RepairPage';

const hrefOf = ({ id }: Group, { text }: DeadLetterFilter) => withParams(path`/repair/groups/${id}`, { text });

/** With no group, the repair is for all that match. */
type Choice = { action: Action; group?: string };

function useColumns(filter: DeadLetterFilter, choose: (choice: Choice) => void): Column<Group>[] {
  const t = useMessages();
  const common = useCommon();
  const format = useFormat();
  return [
    {
      title: t.count,
      align: 'right',
      width: 80,
      value: ({ jobs }) => jobs,
      render: ({ jobs }) => (
        <Badge color="red" size="lg" miw="max-content">
          {format.number(jobs)}
        </Badge>
      ),
    },
    {
      title: t.cause,
      width: '46%',
      value: ({ cause }) => cause,
      render: (group) => (
        <Anchor component={Link} href={hrefOf(group, filter)} c="var(--mantine-color-text)" lineClamp={2}>
          {group.cause || t.noMessage}
        </Anchor>
      ),
    },
    {
      title: t.activity,
      value: (group) => nodeNameOf(group) ?? group.handler,
      render: (group) => (
        <>
          <Text fw={500}>{nodeNameOf(group) ?? group.handler}</Text>
          <Aside>{processNameOf(group)}</Aside>
        </>
      ),
    },
    { title: t.process, value: processNameOf, onlyExported: true },
    {
      title: t.oldest,
      visibleFrom: 'md',
      value: ({ oldest }) => oldest,
      render: ({ oldest }) => <Time value={oldest} relative />,
    },
    {
      title: t.newest,
      visibleFrom: 'lg',
      value: ({ newest }) => newest,
      render: ({ newest }) => <Time value={newest} relative />,
    },
    {
      title: common.actions,
      align: 'right',
      render: ({ id, nodeId }) => (
        <RepairButtons
          size="xs"
          variant="default"
          others={nodeId ? undefined : []}
          onChoose={(action) => choose({ action, group: id })}
        />
      ),
    },
  ];
}

export function GroupsPage() {
  const t = useMessages();
  const common = useCommon();
  const [filter, setFilter] = useUrlState({ text: '', processDefinitionKey: '' });
  const { processDefinitionKey: key } = filter;
  const [choice, choose] = useState<Choice | null>(null);
  const isFiltered = Boolean(filter.text || key);
  // Without a filter these two are one query.
  const all = useApi<Groups>(groupsUrl, { text: '', processDefinitionKey: '', size: 200 }).data;
  const matching = useApi<Groups>(groupsUrl, { ...filter, size: 200 }, { keepPrevious: true }).data;
  const processes = new Map([
    [key, key],
    ['', t.allProcesses],
  ]);
  for (const group of all?.data ?? []) {
    if (group.processDefinitionKey) processes.set(group.processDefinitionKey, processNameOf(group) ?? '');
  }

  const filters = (
    <>
      <SearchInput label={t.searchErrors} value={filter.text} onChange={(text) => setFilter({ text })} />
      <NativeSelect
        aria-label={t.process}
        maw={260}
        data={[...processes].sort().map(([value, label]) => ({ value, label }))}
        value={key}
        onChange={({ target }) => setFilter({ processDefinitionKey: target.value })}
      />
      <Text c="dimmed" ml="auto">
        {matching?.jobs ? t.summary(matching.jobs, matching.total) : ''}
      </Text>
    </>
  );
  const repairAll = Boolean(matching?.jobs) && (
    <RepairButtons
      label={t.retryAll(matching?.jobs ?? 0)}
      others={key ? undefined : ['force-pass']}
      onChoose={(action) => choose({ action })}
    />
  );

  return (
    <RepairPage actions={repairAll}>
      <Panel flush actions={filters}>
        <PagedTable
          label={t.tabs.deadLetters}
          queryKey={[groupsUrl, filter]}
          load={(slice, signal) => api.get<Groups>(groupsUrl, { ...filter, ...slice }, signal)}
          columns={useColumns(filter, choose)}
          rowKey={({ id }) => id}
          href={(group) => hrefOf(group, filter)}
          csv="dead-letter-groups.csv"
          empty={
            isFiltered ? (
              <Empty title={common.noMatch} />
            ) : (
              <Empty icon={IconCircleCheck} title={t.noDeadLetters} hint={t.noDeadLettersHint} />
            )
          }
        />
      </Panel>
      {choice && (
        <DeadLettersDialog
          action={choice.action}
          filter={{ ...filter, group: choice.group }}
          onClose={() => choose(null)}
        />
      )}
    </RepairPage>
  );
}
