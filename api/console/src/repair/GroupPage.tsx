import { Anchor, Badge, Modal } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import { useState } from 'react';
import { api, type Paged } from '../shell/http';
import { useApi } from '../shell/queries';
import type { Column } from '../ui/DataTable';
import { Loaded } from '../ui/Loaded';
import { useCommon } from '../ui/messages';
import { Page } from '../ui/Page';
import { PagedTable } from '../ui/PagedTable';
import { Panel } from '../ui/Panel';
import { SearchInput } from '../ui/SearchInput';
import { Empty } from '../ui/states';
import { Time } from '../ui/Time';
import { useUrlState } from '../ui/useUrlState';
import {
  type Action,
  type DeadLetter,
  deadLettersUrl,
  type Group,
  type Groups,
  groupsUrl,
  repairDeadLetter,
} from './api';
import { DeadLettersDialog } from './BulkDialogs';
import { InstanceLink, nodeNameOf, processNameOf } from './cells';
import { useMessages } from './messages';
import { RepairButtons } from './RepairButtons';
import { RepairDialog } from './RepairDialog';
import { WholeError } from './WholeError';

/** With no letter, the repair is for those selected, or else for all. */
type Choice = { action: Action; letter?: DeadLetter };

function useColumns(choose: (choice: Choice) => void, showError: (jobId: string) => void): Column<DeadLetter>[] {
  const t = useMessages();
  const common = useCommon();
  return [
    { title: t.instance, value: ({ businessKey }) => businessKey, render: (letter) => <InstanceLink {...letter} /> },
    { title: t.instanceId, value: ({ processInstanceId }) => processInstanceId, onlyExported: true },
    {
      title: t.error,
      width: '58%',
      value: ({ message }) => message,
      render: ({ id, message }) => (
        <Anchor
          component="button"
          title={t.showError}
          c="var(--mantine-color-text)"
          ta="left"
          lineClamp={1}
          onClick={() => showError(id)}
        >
          {message ?? t.noMessage}
        </Anchor>
      ),
    },
    {
      title: t.created,
      visibleFrom: 'md',
      value: ({ createTime }) => createTime,
      render: ({ createTime }) => <Time value={createTime} />,
    },
    {
      title: common.actions,
      align: 'right',
      render: (letter) => (
        <RepairButtons
          size="xs"
          variant="default"
          others={letter.processInstanceId ? undefined : []}
          onChoose={(action) => choose({ action, letter })}
        />
      ),
    },
  ];
}

function DeadLetters({ group }: { group: Group }) {
  const t = useMessages();
  const common = useCommon();
  const [{ text }, setState] = useUrlState({ text: '' });
  const [selected, setSelected] = useState<string[]>([]);
  const [shown, setShown] = useState<string | null>(null);
  const [choice, choose] = useState<Choice | null>(null);
  const letter = choice?.letter;
  const filter = { group: group.id, text };
  const count = useApi<Paged<DeadLetter>>(deadLettersUrl, { ...filter, size: 1 }, { keepPrevious: true }).data?.total;
  const jobIds = selected.length > 0 ? selected : undefined;

  const actions = (
    <>
      <SearchInput label={common.search} mr="auto" value={text} onChange={(next) => setState({ text: next })} />
      {Boolean(count) && (
        <RepairButtons
          label={jobIds ? t.retrySelected(jobIds.length) : t.retryAll(count ?? 0)}
          others={group.nodeId ? undefined : []}
          onChoose={(action) => choose({ action })}
        />
      )}
    </>
  );
  return (
    <Panel flush actions={actions}>
      <PagedTable
        label={t.tabs.deadLetters}
        queryKey={[deadLettersUrl, filter]}
        load={(slice, signal) => api.get<Paged<DeadLetter>>(deadLettersUrl, { ...filter, ...slice }, signal)}
        columns={useColumns(choose, setShown)}
        rowKey={({ id }) => id}
        selection={{ keys: selected, onChange: setSelected }}
        csv="dead-letters.csv"
        empty={<Empty title={common.noMatch} />}
      />
      <Modal opened={shown !== null} title={t.wholeError} size="xl" onClose={() => setShown(null)}>
        {shown && <WholeError jobId={shown} />}
      </Modal>
      {choice && letter && (
        <RepairDialog
          action={choice.action}
          subject={letter.businessKey ?? nodeNameOf(group) ?? group.handler}
          instanceId={letter.processInstanceId}
          onSubmit={(order) => repairDeadLetter(letter, order).then(() => setSelected([]))}
          onClose={() => choose(null)}
        />
      )}
      {choice && !letter && (
        <DeadLettersDialog
          action={choice.action}
          filter={jobIds ? { group: group.id } : filter}
          jobIds={jobIds}
          onClose={() => choose(null)}
        />
      )}
    </Panel>
  );
}

export function GroupPage({ id }: { id: string }) {
  const t = useMessages();
  const query = useApi<Groups>(groupsUrl, { group: id });
  const group = query.data?.data[0];
  return (
    <Page
      title={group ? (nodeNameOf(group) ?? group.handler) : t.tabs.deadLetters}
      parents={[{ label: t.title, href: '/repair' }]}
      badge={group && <Badge color="red">{t.deadLetters(group.jobs)}</Badge>}
      subtitle={group && processNameOf(group)}
    >
      <Loaded query={query}>
        {() =>
          group ? (
            <>
              <Panel title={t.newestError}>{group.message ? <WholeError jobId={group.jobId} /> : t.noMessage}</Panel>
              <DeadLetters group={group} />
            </>
          ) : (
            <Panel flush>
              <Empty icon={IconCircleCheck} title={t.groupGone} hint={t.failedAgain} />
            </Panel>
          )
        }
      </Loaded>
    </Page>
  );
}
