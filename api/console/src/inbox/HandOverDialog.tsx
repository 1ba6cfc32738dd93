import { Text } from '@mantine/core';
import { useState } from 'react';
import { api } from '../shell/http';
import { ReasonDialog } from '../ui/ReasonDialog';
import { useMessages } from './messages';
import { PeopleInput } from './people';

interface Outcome {
  transferred: number;
  skipped: string[];
}

/** For operators. */
export function HandOverDialog({ onClose }: { onClose: () => void }) {
  const t = useMessages();
  const [from, setFrom] = useState<string[]>([]);
  const [to, setTo] = useState<string[]>([]);
  return (
    <ReasonDialog<Outcome>
      title={t.handOver}
      submit={t.verbs.transfer}
      disabled={from.length === 0 || to.length === 0}
      onSubmit={(comment) => api.post('/api/v1/tasks/transfer', { from: from[0], to: to[0], comment })}
      done={({ transferred, skipped }) => t.handedOver(transferred, skipped.length)}
      onClose={onClose}
    >
      <Text>{t.handOverHint}</Text>
      <PeopleInput label={t.whose} single value={from} onChange={setFrom} />
      <PeopleInput label={t.to} single value={to} onChange={setTo} />
    </ReasonDialog>
  );
}
