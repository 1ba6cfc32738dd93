import { Alert, Badge, NativeSelect, Text, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { IconKey, IconPlus } from '@tabler/icons-react';
import dayjs from 'dayjs';
import { useState } from 'react';
import { api, path } from '../shell/http';
import { useApi } from '../shell/queries';
import { useMe } from '../shell/session';
import { Copyable } from '../ui/Copyable';
import { type Column, DataTable } from '../ui/DataTable';
import { DialogButton } from '../ui/DialogButton';
import { FormDialog } from '../ui/FormDialog';
import { Loaded } from '../ui/Loaded';
import { useCommon } from '../ui/messages';
import { Panel } from '../ui/Panel';
import { Empty } from '../ui/states';
import { Time } from '../ui/Time';
import { useMessages } from './messages';

interface Token {
  id: string;
  name: string | null;
  createdAt: string;
  expiresAt: string | null;
}

const lifetimes = [30, 90, 365];

function IssueDialog({
  user,
  onIssue,
  onClose,
}: {
  user: string;
  onIssue: (secret: string) => void;
  onClose: () => void;
}) {
  const t = useMessages();
  const common = useCommon();
  const [name, setName] = useInputState('');
  const [days, setDays] = useInputState('90');
  const choices = [
    ...lifetimes.map((each) => ({ value: String(each), label: t.afterDays(each) })),
    { value: '', label: t.never },
  ];

  async function issue() {
    const expiresAt = days ? dayjs().add(Number(days), 'day').toISOString() : undefined;
    onIssue((await api.post<{ token: string }>('/api/v1/tokens', { userId: user, name, expiresAt })).token);
  }

  return (
    <FormDialog title={t.issueToken} submit={t.issueToken} onSubmit={issue} onClose={onClose}>
      <TextInput label={common.name} value={name} onChange={setName} required data-autofocus />
      <NativeSelect label={t.expires} data={choices} value={days} onChange={setDays} />
    </FormDialog>
  );
}

function RevokeButton({ token }: { token: Token }) {
  const t = useMessages();
  const dialog = (close: () => void) => (
    <FormDialog
      title={t.revokeTitle}
      submit={t.revoke}
      danger
      onSubmit={() => api.delete(path`/api/v1/tokens/${token.id}`)}
      onClose={close}
    >
      <Text>{t.revokeHint(token.name ?? token.id)}</Text>
    </FormDialog>
  );
  return (
    <DialogButton variant="subtle" color="red" size="compact-xs" dialog={dialog}>
      {t.revoke}
    </DialogButton>
  );
}

function Expiry({ token: { expiresAt } }: { token: Token }) {
  const t = useMessages();
  if (!expiresAt) return t.never;
  return dayjs().isAfter(expiresAt) ? <Badge color="gray">{t.expired}</Badge> : <Time value={expiresAt} />;
}

export function TokenPanel({ user, title }: { user: string; title: string }) {
  const t = useMessages();
  const common = useCommon();
  const [secret, setSecret] = useState('');
  const columns: Column<Token>[] = [
    { title: common.name, value: ({ id, name }) => name ?? id },
    { title: t.created, render: ({ createdAt }) => <Time value={createdAt} />, visibleFrom: 'sm' },
    { title: t.expires, render: (token) => <Expiry token={token} /> },
    { title: common.actions, render: (token) => <RevokeButton token={token} />, align: 'right' },
  ];
  const issue = useMe().mayIssueTokens && (
    <DialogButton
      variant="default"
      size="xs"
      leftSection={<IconPlus size={14} />}
      dialog={(close) => <IssueDialog user={user} onIssue={setSecret} onClose={close} />}
    >
      {t.issueToken}
    </DialogButton>
  );
  return (
    <Panel flush title={title} actions={issue}>
      {secret && (
        <Alert
          m="md"
          color="green"
          title={t.tokenShownOnce}
          withCloseButton
          closeButtonLabel={common.close}
          onClose={() => setSecret('')}
        >
          <Copyable value={secret} />
          <Text mt={4}>{t.tokenUse}</Text>
        </Alert>
      )}
      <Loaded query={useApi<{ tokens: Token[] }>('/api/v1/tokens', { userId: user })}>
        {({ tokens }) => (
          <DataTable
            label={title}
            columns={columns}
            rows={tokens}
            rowKey={({ id }) => id}
            empty={<Empty icon={IconKey} title={t.noTokens} hint={t.noTokensHint} />}
          />
        )}
      </Loaded>
    </Panel>
  );
}

export function Tokens() {
  return <TokenPanel user={useMe().id} title={useMessages().ownTokens} />;
}
