import { Group, Stack, Text } from '@mantine/core';
import { useApi } from '../shell/queries';
import type { Privilege } from '../shell/session';
import { Loaded } from '../ui/Loaded';
import { Panel } from '../ui/Panel';
import { firstUser, type Kind, setGranted } from './directory';
import { useMessages } from './messages';
import { EntryChip, PickButton, RemoveButton } from './parts';

type Holders = { name: Privilege } & Record<Kind, string[]>;

const kinds = ['groups', 'users'] as const;

function Role({ holders }: { holders: Holders }) {
  const t = useMessages();
  const role = holders.name;
  const title = (
    <>
      {t.roles[role].name}{' '}
      <Text span c="dimmed" fw={400} ml="xs">
        {t.roles[role].allows}
      </Text>
    </>
  );
  const actions = kinds.map((kind) => (
    <PickButton
      key={kind}
      label={t.grantTo[kind]}
      kind={kind}
      except={holders[kind]}
      onPick={(id) => setGranted(role, kind, id, true)}
    />
  ));
  const chips = kinds.flatMap((kind) =>
    holders[kind].map((id) => (
      <EntryChip key={kind + id} kind={kind} id={id}>
        <RemoveButton name={id} remove={() => setGranted(role, kind, id, false)} />
      </EntryChip>
    )),
  );
  if (role === 'administrator') chips.unshift(<EntryChip key={firstUser} kind="users" id={firstUser} />);
  return (
    <Panel title={title} actions={actions}>
      <Group gap="xs" mih={28}>
        {chips.length > 0 ? chips : <Text c="dimmed">{t.nobody}</Text>}
      </Group>
    </Panel>
  );
}

export function Roles() {
  const t = useMessages();
  return (
    <Loaded query={useApi<{ privileges: Holders[] }>('/api/v1/privileges')}>
      {({ privileges }) => (
        <Stack gap="sm">
          <Text c="dimmed">{t.rolesHint}</Text>
          {privileges.map((holders) => (
            <Role key={holders.name} holders={holders} />
          ))}
        </Stack>
      )}
    </Loaded>
  );
}
