import { Badge, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useMessages } from '../messages';
import { Field, Fields } from './Fields';
import { type Description, type Endpoint, type Message, resolve } from './openapi';

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Stack gap={6}>
      <Title order={3}>{title}</Title>
      {children}
    </Stack>
  );
}

function Body({ description, message, badge }: { description: Description; message: Message; badge?: ReactNode }) {
  const { description: note, content = {} } = resolve(description, message);
  const schema = Object.values(content)[0]?.schema;
  return (
    <div>
      <Group gap="0 10px">
        {badge}
        {note && <Text>{note}</Text>}
        <Text ff="monospace" size="xs" c="dimmed">
          {Object.keys(content).join(', ')}
        </Text>
      </Group>
      {schema && <Fields description={description} schema={schema} />}
    </div>
  );
}

export function EndpointDetails({ description, endpoint }: { description: Description; endpoint: Endpoint }) {
  const t = useMessages();
  const { parameters, requestBody, responses } = endpoint;
  const hasInput = parameters.length > 0 || requestBody;
  return (
    <Stack pt="xs">
      {endpoint.description && <Text>{endpoint.description}</Text>}
      <SimpleGrid cols={{ base: 1, lg: hasInput ? 2 : 1 }} spacing="xl">
        {hasInput && (
          <Stack>
            {parameters.length > 0 && (
              <Section title={t.parameters}>
                {parameters.map((each) => (
                  <Field
                    key={each.in + each.name}
                    name={each.in === 'path' ? `{${each.name}}` : each.name}
                    note={each.description}
                    isRequired={each.required}
                    description={description}
                    schema={each.schema ?? {}}
                  />
                ))}
              </Section>
            )}
            {requestBody && (
              <Section title={t.requestBody}>
                <Body description={description} message={requestBody} />
              </Section>
            )}
          </Stack>
        )}
        <Section title={t.responses}>
          {Object.entries(responses).map(([status, message]) => (
            <Body
              key={status}
              description={description}
              message={message}
              badge={
                <Badge color={status.startsWith('2') ? 'green' : 'gray'}>
                  {status === 'default' ? t.otherStatus : status}
                </Badge>
              }
            />
          ))}
        </Section>
      </SimpleGrid>
    </Stack>
  );
}
