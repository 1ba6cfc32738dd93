import { Alert, Button, Group, Text, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { IconBeach } from '@tabler/icons-react';
import dayjs from 'dayjs';
import { useState } from 'react';
import { api, path } from '../shell/http';
import { useApi } from '../shell/queries';
import { useMe } from '../shell/session';
import { FormDialog } from '../ui/FormDialog';
import { useAction } from '../ui/useAction';
import { useMessages } from './messages';
import { PeopleInput, Person } from './people';

const useAbsenceUrl = () => path`/api/v1/users/${useMe().id}/absence`;

const shown = (time: string) => dayjs(time).format('YYYY-MM-DD HH:mm');

export function AbsenceNotice() {
  const t = useMessages();
  const url = useAbsenceUrl();
  // With no absence the answer is 404.
  const { data, isError } = useApi<{ to: string; from: string; until: string }>(url);
  const end = useAction(() => api.delete(url));
  if (!data || isError || dayjs().isAfter(data.until)) return null;
  return (
    <Alert role="status" icon={<IconBeach />} py="xs" styles={{ wrapper: { alignItems: 'center' } }}>
      <Group justify="space-between" gap="xs">
        <Text>
          {t.away(shown(data.from), shown(data.until))} <Person id={data.to} />
        </Text>
        <Button variant="default" size="xs" loading={end.isPending} onClick={() => end.mutate()}>
          {t.endAbsence}
        </Button>
      </Group>
    </Alert>
  );
}

export function AbsenceDialog({ onClose }: { onClose: () => void }) {
  const t = useMessages();
  const url = useAbsenceUrl();
  const [deputy, setDeputy] = useState<string[]>([]);
  const [from, setFrom] = useInputState(dayjs().format('YYYY-MM-DDTHH:mm'));
  const [until, setUntil] = useInputState('');
  const save = () => api.put(url, { to: deputy[0], from: new Date(from), until: new Date(until) });
  return (
    <FormDialog title={t.absence} disabled={deputy.length === 0} onSubmit={save} onClose={onClose}>
      <Text>{t.absenceHint}</Text>
      <PeopleInput label={t.deputy} single value={deputy} onChange={setDeputy} />
      <TextInput type="datetime-local" label={t.from} required value={from} onChange={setFrom} />
      <TextInput type="datetime-local" label={t.until} required min={from} value={until} onChange={setUntil} />
    </FormDialog>
  );
}
