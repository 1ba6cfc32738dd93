import { Box, Group, Stack, Text } from '@mantine/core';
import { useMessages } from '../messages';
import { type Description, flatten, type Schema } from './openapi';

/** Schemas may refer to themselves. */
const deepest = 5;

function typeOf(description: Description, given: Schema): string {
  const schema = flatten(description, given);
  if (schema.enum) return schema.enum.map(String).join(' | ');
  if (schema.oneOf) return schema.oneOf.map((each) => typeOf(description, each)).join(' | ');
  if (schema.items) return `[${typeOf(description, schema.items)}]`;
  return schema.format ?? [schema.type ?? schema.$ref ?? 'any'].flat().join(' | ');
}

interface SchemaProps {
  description: Description;
  schema: Schema;
  depth?: number;
}

export function Field({
  name,
  note,
  isRequired,
  description,
  schema,
  depth = 0,
}: SchemaProps & { name: string; note?: string; isRequired?: boolean }) {
  const t = useMessages();
  return (
    <div>
      <Group gap="0 10px" align="baseline">
        <Text ff="monospace" size="xs" fw={600}>
          {name}
        </Text>
        <Text ff="monospace" size="xs" c="teal">
          {typeOf(description, schema)}
        </Text>
        {isRequired && (
          <Text size="xs" c="orange">
            {t.required}
          </Text>
        )}
        <Text c="dimmed">{note ?? flatten(description, schema).description}</Text>
      </Group>
      <Fields description={description} schema={schema} depth={depth + 1} />
    </div>
  );
}

/** The members of an object, or of the objects in an array. */
export function Fields({ description, schema, depth = 0 }: SchemaProps) {
  const { properties = {}, required, items } = flatten(description, schema);
  if (items) return <Fields description={description} schema={items} depth={depth} />;
  if (Object.keys(properties).length === 0 || depth > deepest) return null;
  return (
    <Box mt={4} pl="sm" style={{ borderLeft: '2px solid var(--sluice-border)' }}>
      <Stack gap={4}>
        {Object.entries(properties).map(([name, member]) => (
          <Field
            key={name}
            name={name}
            isRequired={required?.includes(name)}
            description={description}
            schema={member}
            depth={depth}
          />
        ))}
      </Stack>
    </Box>
  );
}
