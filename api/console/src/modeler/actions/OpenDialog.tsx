import { Button, FileButton, Group, Modal, NavLink, Stack, Text, TextInput, Title } from '@mantine/core';
import { IconFilePencil, IconFileUpload, IconSearch, IconSitemap } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Paged } from '../../shell/http';
import { useApi } from '../../shell/queries';
import { Loaded } from '../../ui/Loaded';
import { Failure } from '../../ui/states';
import { Time } from '../../ui/Time';
import { type Definition, DEFINITIONS } from '../api';
import { parseXml } from '../file/xml';
import { useMessages } from '../messages';
import { urlOf, useDrafts } from '../useDrafts';
import { useOpenFile } from './FileDrop';

const MAX_LISTED = 1000;

function processNameOf(text: string): string {
  const process = parseXml(text).querySelector('process');
  return process?.getAttribute('name') ?? process?.id ?? '';
}

function Entry({
  href,
  icon,
  label,
  note,
  onClick,
}: {
  href: string;
  icon: ReactNode;
  label: string;
  note: ReactNode;
  onClick: () => void;
}) {
  const right = (
    <Text span size="xs" c="dimmed">
      {note}
    </Text>
  );
  return (
    <NavLink
      component={Link}
      href={href}
      label={label}
      noWrap
      py={6}
      leftSection={icon}
      rightSection={right}
      onClick={onClick}
    />
  );
}

function Deployed({ onClose }: { onClose: () => void }) {
  const t = useMessages();
  const [search, setSearch] = useState('');
  const query = useApi<Paged<Definition>>(DEFINITIONS, { latest: true, sort: 'name', size: MAX_LISTED });
  const matches = ({ name, key }: Definition) => `${name ?? ''} ${key}`.toLowerCase().includes(search.toLowerCase());
  return (
    <Stack gap={6}>
      <Group justify="space-between">
        <Title order={3}>{t.deployedModels}</Title>
        <TextInput
          size="xs"
          aria-label={t.search}
          placeholder={t.search}
          leftSection={<IconSearch size={14} />}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      </Group>
      <Loaded query={query}>
        {({ data }) => (
          <Stack gap={0} mah={280} style={{ overflowY: 'auto' }}>
            {data.filter(matches).map(({ id, name, key, version }) => (
              <Entry
                key={id}
                href={urlOf({ key: id, isOfDefinition: true })}
                icon={<IconSitemap size={16} />}
                label={name ?? key}
                note={t.version(version)}
                onClick={onClose}
              />
            ))}
            {!data.some(matches) && <Text c="dimmed">{t.noModels}</Text>}
          </Stack>
        )}
      </Loaded>
    </Stack>
  );
}

export function OpenDialog({ onClose }: { onClose: () => void }) {
  const t = useMessages();
  const store = useDrafts();
  const [drafts] = useState(() => store.edited());
  const openFile = useOpenFile({ showsError: true });
  return (
    <Modal opened title={t.openTitle} size="lg" onClose={onClose}>
      <Stack>
        <Group gap="sm">
          <FileButton onChange={(file) => file && openFile.mutate(file)}>
            {(props) => (
              <Button {...props} data-autofocus leftSection={<IconFileUpload size={16} />} loading={openFile.isPending}>
                {t.chooseFile}
              </Button>
            )}
          </FileButton>
          <Text c="dimmed">{t.orDrop}</Text>
        </Group>
        {openFile.error && <Failure error={openFile.error} title={t.notOpened} />}
        {drafts.length > 0 && (
          <Stack gap={0}>
            <Title order={3} mb={6}>
              {t.drafts}
            </Title>
            {drafts.map((draft) => (
              <Entry
                key={draft.key}
                href={urlOf(draft)}
                icon={<IconFilePencil size={16} />}
                label={draft.fileName || processNameOf(draft.text)}
                note={<Time value={draft.time} relative />}
                onClick={onClose}
              />
            ))}
          </Stack>
        )}
        <Deployed onClose={onClose} />
      </Stack>
    </Modal>
  );
}
