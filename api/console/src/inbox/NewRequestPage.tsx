import { Group, Paper, SimpleGrid, Text, ThemeIcon, UnstyledButton } from '@mantine/core';
import { IconFilePlus } from '@tabler/icons-react';
import { useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { StartDialog } from '../forms/StartDialog';
import type { Paged } from '../shell/http';
import { useApi } from '../shell/queries';
import { useMay, useMe } from '../shell/session';
import { Loaded } from '../ui/Loaded';
import { useCommon } from '../ui/messages';
import { Page } from '../ui/Page';
import { Panel } from '../ui/Panel';
import { SearchInput } from '../ui/SearchInput';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/useUrlState';
import { requestHref } from './api';
import classes from './Inbox.module.css';
import { useMessages } from './messages';

interface Definition {
  id: string;
  key: string;
  name: string | null;
  description: string | null;
}

const nameOf = ({ name, key }: Definition) => name ?? key;

function Card({ definition, onClick }: { definition: Definition; onClick: () => void }) {
  return (
    <UnstyledButton onClick={onClick}>
      <Paper withBorder p="md" h="100%" className={classes.card}>
        <Group wrap="nowrap" gap="sm">
          <ThemeIcon variant="light" size={38}>
            <IconFilePlus size={20} stroke={1.6} />
          </ThemeIcon>
          <div>
            <Text fw={600}>{nameOf(definition)}</Text>
            <Text c="dimmed" lineClamp={2}>
              {definition.description}
            </Text>
          </div>
        </Group>
      </Paper>
    </UnstyledButton>
  );
}

export function NewRequestPage() {
  const t = useMessages();
  const common = useCommon();
  const [{ text }, setState] = useUrlState({ text: '' });
  const [chosen, setChosen] = useState<Definition | null>(null);
  const me = useMe();
  // A designer is shown every definition, but starts only those that name them.
  const startableByUser = useMay('operator') ? undefined : me.id;
  const query = useApi<Paged<Definition>>('/process-api/repository/process-definitions', {
    latest: true,
    suspended: false,
    size: 1000,
    startableByUser,
  });

  function cards(all: Definition[]) {
    const found = all.filter((each) => `${each.name ?? ''} ${each.key}`.toLowerCase().includes(text.toLowerCase()));
    if (found.length === 0) {
      return (
        <Panel flush>
          {all.length > 0 ? (
            <Empty title={common.noMatch} />
          ) : (
            <Empty title={t.nothingToStart} hint={t.nothingToStartHint} />
          )}
        </Panel>
      );
    }
    return (
      <SimpleGrid cols={{ base: 1, md: 2, lg: 3 }} spacing="sm">
        {found.map((each) => (
          <Card key={each.id} definition={each} onClick={() => setChosen(each)} />
        ))}
      </SimpleGrid>
    );
  }

  return (
    <Page
      title={t.newRequest}
      parents={[{ label: t.title, href: '/inbox' }]}
      actions={<SearchInput label={common.search} value={text} onChange={(next) => setState({ text: next })} />}
    >
      <Loaded query={query}>{({ data }) => cards(data)}</Loaded>
      {chosen && (
        <StartDialog
          definitionId={chosen.id}
          name={nameOf(chosen)}
          onStarted={(id) => navigate(requestHref(id))}
          onClose={() => setChosen(null)}
        />
      )}
    </Page>
  );
}
