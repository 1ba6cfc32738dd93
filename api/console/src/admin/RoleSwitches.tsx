import { Badge, Group, Stack, Switch } from '@mantine/core';
import type { Privilege } from '../shell/session';
import { Panel } from '../ui/Panel';
import { useAction } from '../ui/useAction';
import { type Kind, privileges, setGranted } from './directory';
import { useMessages } from './messages';

interface Props {
  kind: Kind;
  id: string;
  granted: Privilege[];
  inherited?: Privilege[];
  readOnly: boolean;
}

export function RoleSwitches({ kind, id, granted, inherited = [], readOnly }: Props) {
  const t = useMessages();
  const toggle = useAction((role: Privilege) => setGranted(role, kind, id, !granted.includes(role)));
  return (
    <Panel title={t.sections.roles}>
      <Stack gap="sm">
        {privileges.map((role) => (
          <Group key={role} justify="space-between" align="start" wrap="nowrap">
            <Switch
              label={t.roles[role].name}
              description={t.roles[role].allows}
              checked={granted.includes(role)}
              disabled={readOnly}
              onChange={() => toggle.mutate(role)}
            />
            {inherited.includes(role) && <Badge miw="max-content">{t.throughGroup}</Badge>}
          </Group>
        ))}
      </Stack>
    </Panel>
  );
}
