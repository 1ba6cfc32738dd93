import { Accordion, Badge, Button, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { IconDownload, IconSearch } from '@tabler/icons-react';
import { useApi } from '../../shell/queries';
import { Loaded } from '../../ui/Loaded';
import { useCommon } from '../../ui/messages';
import { Panel } from '../../ui/Panel';
import { SearchInput } from '../../ui/SearchInput';
import { Empty } from '../../ui/states';
import { useUrlState } from '../../ui/useUrlState';
import { useMessages } from '../messages';
import { EndpointDetails } from './EndpointDetails';
import { type Description, type Endpoint, endpointsOf } from './openapi';

const url = '/api/v1/openapi.json';
const colors: Record<string, string> = { GET: 'blue', POST: 'green', PUT: 'orange', PATCH: 'orange', DELETE: 'red' };

const titleOf = (topic: string) => topic.replaceAll('-', ' ').replace(/^./, (first) => first.toUpperCase());
const topicsOf = (endpoints: Endpoint[]) => [...new Set(endpoints.map(({ topic }) => topic))];

function EndpointList({ description, endpoints }: { description: Description; endpoints: Endpoint[] }) {
  const [{ open }, setState] = useUrlState({ open: '' });
  return (
    <Accordion
      value={open}
      onChange={(key) => setState({ open: key }, { replace: true })}
      transitionDuration={0}
      mb={-1}
      styles={{ label: { paddingBlock: 8 }, item: { borderColor: 'var(--sluice-border)' } }}
    >
      {endpoints.map((endpoint) => (
        <Accordion.Item key={endpoint.key} value={endpoint.key}>
          <Accordion.Control>
            <Group component="span" gap="2px 12px" pr="sm">
              <Badge component="span" color={colors[endpoint.method]} w={66} px={0}>
                {endpoint.method}
              </Badge>
              <Text span ff="monospace" size="xs" fw={600} style={{ overflowWrap: 'anywhere' }}>
                {endpoint.path}
              </Text>
              <Text span c="dimmed" flex="1 1 16rem">
                {endpoint.summary}
              </Text>
            </Group>
          </Accordion.Control>
          <Accordion.Panel>
            {open === endpoint.key && <EndpointDetails description={description} endpoint={endpoint} />}
          </Accordion.Panel>
        </Accordion.Item>
      ))}
    </Accordion>
  );
}

function Contents({ description }: { description: Description }) {
  const t = useMessages();
  const common = useCommon();
  const [filter, setFilter] = useUrlState({ search: '', topic: '' });
  const all = endpointsOf(description);
  const shown = all.filter(
    ({ key, summary, topic }) =>
      `${key} ${summary}`.toLowerCase().includes(filter.search.toLowerCase()) && ['', topic].includes(filter.topic),
  );
  const choices = [
    { value: '', label: t.allTopics },
    ...topicsOf(all).map((value) => ({ value, label: titleOf(value) })),
  ];
  return (
    <Stack>
      <Group gap="xs">
        <SearchInput label={t.findEndpoint} value={filter.search} onChange={(search) => setFilter({ search })} />
        <NativeSelect
          aria-label={t.topic}
          data={choices}
          value={filter.topic}
          onChange={({ target }) => setFilter({ topic: target.value })}
          mr="auto"
        />
        <Button component="a" href={url} download variant="default" leftSection={<IconDownload size={16} />}>
          openapi.json
        </Button>
      </Group>
      <Text c="dimmed" lang="en">
        {description.info.description}
      </Text>
      {topicsOf(shown).map((topic) => (
        <Panel key={topic} flush title={titleOf(topic)}>
          <EndpointList description={description} endpoints={shown.filter((each) => each.topic === topic)} />
        </Panel>
      ))}
      {shown.length === 0 && <Empty icon={IconSearch} title={common.noMatch} />}
    </Stack>
  );
}

/** The server's OpenAPI description. */
export function Reference() {
  return (
    <Loaded query={useApi<Description>(url, {}, { live: false })}>
      {(description) => <Contents description={description} />}
    </Loaded>
  );
}
