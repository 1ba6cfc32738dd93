import { Button, Group, Stack, Text } from '@mantine/core';
import { IconPencil } from '@tabler/icons-react';
import { useState } from 'react';
import { VariableEditor } from '../../forms/VariableEditor';
import { draftOf, readDrafts, textOf, variablesIn } from '../../forms/variables';
import { api, path, withParams } from '../../shell/http';
import { useApi } from '../../shell/queries';
import { Facts } from '../../ui/Facts';
import { Loaded } from '../../ui/Loaded';
import { useCommon } from '../../ui/messages';
import { ReasonDialog } from '../../ui/ReasonDialog';
import type { Instance } from '../instance';
import classes from '../Instance.module.css';
import { useMessages } from '../messages';

type Values = Record<string, unknown>;

interface Props {
  url: string;
  heading: string;
  /** Of the dialog that edits them. Without it they are only shown. */
  editing?: string;
}

function EditDialog({ url, editing = '', values, onClose }: Props & { values: Values; onClose: () => void }) {
  const messages = useMessages();
  const [drafts, setDrafts] = useState(() => variablesIn(values).map(draftOf));
  const typed = readDrafts(drafts);
  const save = (reason: string) =>
    api.put(withParams(url, { reason }), Object.fromEntries(typed?.map(({ name, value }) => [name, value]) ?? []));
  return (
    <ReasonDialog title={editing} size="lg" disabled={!typed} onSubmit={save} onClose={onClose}>
      <Text c="dimmed">{messages.parametersHint}</Text>
      <VariableEditor drafts={drafts} onChange={setDrafts} addLabel={messages.addParameter} />
    </ReasonDialog>
  );
}

function Section(props: Props) {
  const messages = useMessages();
  const common = useCommon();
  const [isEditing, setEditing] = useState(false);
  return (
    <Loaded query={useApi<Values>(props.url)}>
      {(values) => (
        <div>
          <Group justify="space-between" mb={4}>
            <Text fw={600}>{props.heading}</Text>
            {props.editing && (
              <Button
                variant="subtle"
                size="compact-xs"
                aria-label={props.editing}
                leftSection={<IconPencil size={13} />}
                onClick={() => setEditing(true)}
              >
                {common.edit}
              </Button>
            )}
          </Group>
          {Object.keys(values).length === 0 && <Text c="dimmed">{messages.nothing}</Text>}
          <Facts
            facts={Object.entries(values).map(([name, value]) => [
              name,
              <span className={classes.value}>{textOf(value)}</span>,
            ])}
          />
          {isEditing && <EditDialog {...props} values={values} onClose={() => setEditing(false)} />}
        </div>
      )}
    </Loaded>
  );
}

/** The node's own, and those of its run, which they override. */
export function Parameters({ instance, nodeUrl, name }: { instance: Instance; nodeUrl: string; name: string }) {
  const messages = useMessages();
  const whileRunning = (title: string) => (instance.endTime ? undefined : title);
  return (
    <Stack gap="sm">
      <Section
        url={`${nodeUrl}/params`}
        heading={messages.nodeParameters}
        editing={whileRunning(messages.editParameters(name))}
      />
      <Section
        url={path`/api/v1/instances/${instance.id}/params`}
        heading={messages.runParameters}
        editing={whileRunning(messages.editRunParameters)}
      />
    </Stack>
  );
}
