import { ActionIcon, Anchor, Badge, Button, Group, Text } from '@mantine/core';
import { IconPencil, IconPlus, IconTrash } from '@tabler/icons-react';
import { useState } from 'react';
import { isEditable, textOf, type Variable } from '../forms/variables';
import { EditVariableDialog, RemoveVariableDialog } from '../repair/VariableDialogs';
import { api, type Paged, path } from '../shell/http';
import type { Column } from '../ui/DataTable';
import { useCommon } from '../ui/messages';
import { PagedTable, type Slice } from '../ui/PagedTable';
import { Empty } from '../ui/states';
import type { Instance } from './instance';
import classes from './Instance.module.css';
import { useMessages } from './messages';

/** Of a longer value, the table shows the start. */
const shownLength = 4000;

interface Row {
  id: string;
  executionId: string | null;
  taskId: string | null;
  variable: Variable & { valueUrl?: string };
}

/** Keeps the digits of a whole number that is too large for JavaScript, where the browser offers them. */
function keepDigits(name: string, value: unknown, context?: { source?: string }) {
  return name === 'value' && Number.isInteger(value) && !Number.isSafeInteger(value)
    ? (context?.source ?? value)
    : value;
}

function Value({ row: { id, variable }, list }: { row: Row; list: string }) {
  const { download } = useCommon();
  if (variable.valueUrl) {
    return (
      <Anchor href={list + path`/${id}/data`} download={variable.name}>
        {download}
      </Anchor>
    );
  }
  const text = textOf(variable.value);
  return <span className={classes.value}>{text.length > shownLength ? `${text.slice(0, shownLength)}…` : text}</span>;
}

/** Those of a running instance can be changed, which is logged as a repair. */
export function Variables({ instance }: { instance: Instance }) {
  const messages = useMessages();
  const common = useCommon();
  const [asked, setAsked] = useState<{ row?: Row; isRemoval?: boolean }>();
  const isRunning = !instance.endTime;
  const list = `/process-api/${isRunning ? 'runtime/' : 'history/historic-'}variable-instances`;
  const isLocal = ({ executionId, taskId }: Row) => Boolean(taskId) || (executionId ?? instance.id) !== instance.id;

  async function load(slice: Slice, signal?: AbortSignal) {
    return JSON.parse(
      await api.text(list, { processInstanceId: instance.id, ...slice }, signal),
      keepDigits,
    ) as Paged<Row>;
  }

  function actionsOf(row: Row) {
    const look = { variant: 'subtle', color: 'gray', size: 'sm' };
    return (
      <Group gap={6} justify="flex-end" wrap="nowrap">
        {isEditable(row.variable) && (
          <ActionIcon {...look} aria-label={`${common.edit} ${row.variable.name}`} onClick={() => setAsked({ row })}>
            <IconPencil size={15} />
          </ActionIcon>
        )}
        <ActionIcon
          {...look}
          aria-label={`${common.remove} ${row.variable.name}`}
          onClick={() => setAsked({ row, isRemoval: true })}
        >
          <IconTrash size={15} />
        </ActionIcon>
      </Group>
    );
  }

  const columns: Column<Row>[] = [
    {
      title: common.name,
      value: ({ variable }) => variable.name,
      render: (row) => (
        <Group gap={6}>
          <Text fw={600}>{row.variable.name}</Text>
          {isLocal(row) && <Badge color="gray">{messages.local}</Badge>}
        </Group>
      ),
    },
    { title: messages.type, value: ({ variable }) => variable.type ?? 'null', width: 130 },
    {
      title: messages.value,
      width: '50%',
      value: ({ variable }) => textOf(variable.value),
      render: (row) => <Value row={row} list={list} />,
    },
    { title: common.actions, align: 'right', render: (row) => !row.taskId && actionsOf(row) },
  ];
  const place = {
    instanceId: instance.id,
    executionId: asked?.row?.executionId ?? undefined,
    onClose: () => setAsked(undefined),
  };

  return (
    <>
      <PagedTable
        label={messages.tabs.variables}
        queryKey={[list, instance.id]}
        load={load}
        columns={isRunning ? columns : columns.slice(0, -1)}
        rowKey={({ id }) => id}
        pageSize={50}
        csv="variables.csv"
        empty={<Empty title={messages.noVariables} />}
      />
      {isRunning && (
        <Button
          variant="default"
          size="xs"
          mx="md"
          mb="md"
          leftSection={<IconPlus size={15} />}
          onClick={() => setAsked({})}
        >
          {messages.addVariable}
        </Button>
      )}
      {asked?.row && asked.isRemoval && <RemoveVariableDialog name={asked.row.variable.name} {...place} />}
      {asked && !asked.isRemoval && <EditVariableDialog variable={asked.row?.variable} {...place} />}
    </>
  );
}
