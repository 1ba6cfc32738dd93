import { Accordion, Box, Group, Stack, Text } from '@mantine/core';
import { IconPointFilled } from '@tabler/icons-react';
import { useState } from 'react';
import type { Verdict } from '../api';
import type { Editor } from '../editor/Editor';
import { type Drawn, type Part, partOf } from '../editor/model';
import { useRevision } from '../editor/useEditor';
import { FindingIcon } from '../findings/FindingIcon';
import { findingsByElement } from '../findings/findings';
import { useMessages } from '../messages';
import type { Group as FieldGroup } from '../properties/fields';
import { groupsOf, hasValue } from '../properties/sheet';
import { useWords } from '../words';
import { ElementActions } from './ElementActions';
import { ElementChoice } from './ElementChoice';
import { Fields } from './Fields';
import { keyOf, SubjectContext } from './subject';

const border = '1px solid var(--sluice-border)';

function Section({ group, part }: { group: FieldGroup; part: Part }) {
  const say = useWords();
  const isUsed = group.fields.some((field) => hasValue(field, part));
  const [isOpen, setOpen] = useState(group.open ?? isUsed);
  const dot = isUsed && !isOpen && <IconPointFilled size={12} color="var(--mantine-color-anchor)" />;
  return (
    <Accordion
      value={isOpen ? 'own' : null}
      onChange={(value) => setOpen(value !== null)}
      order={2}
      transitionDuration={0}
    >
      <Accordion.Item value="own">
        <Accordion.Control px="sm" styles={{ label: { paddingBlock: 9 } }}>
          <Group component="span" gap={4} fz={13} fw={600}>
            {say(group.title)}
            {dot}
          </Group>
        </Accordion.Control>
        <Accordion.Panel styles={{ content: { padding: '0 12px 14px' } }}>
          {isOpen && <Fields fields={group.fields} part={part} />}
        </Accordion.Panel>
      </Accordion.Item>
    </Accordion>
  );
}

function Sections({ editor, element }: { editor: Editor; element: Drawn }) {
  return (
    <SubjectContext value={{ editor, element }}>
      {groupsOf(partOf(element)).map(({ group, part }) => (
        <Section key={`${keyOf(group)} ${keyOf(part)}`} group={group} part={part} />
      ))}
    </SubjectContext>
  );
}

export function PropertiesPanel({ editor, verdict }: { editor: Editor; verdict: Verdict | undefined }) {
  const t = useMessages();
  useRevision(editor);
  const element = editor.selected;
  const findings = (element && findingsByElement(editor, verdict).get(element)) ?? [];
  return (
    <>
      <Stack gap="xs" p="sm" bg="var(--sluice-subtle)" style={{ borderBottom: border }}>
        <ElementChoice editor={editor} />
        {element ? <ElementActions editor={editor} element={element} /> : <Text c="dimmed">{t.severalSelected}</Text>}
      </Stack>
      <Box key={element && keyOf(element)} flex={1} mih={0} style={{ overflowY: 'auto' }}>
        {element && <Sections editor={editor} element={element} />}
      </Box>
      {findings.length > 0 && (
        <Stack
          gap={4}
          p="sm"
          mah="30%"
          bg="var(--sluice-subtle)"
          tabIndex={0}
          style={{ overflowY: 'auto', borderTop: border }}
        >
          {findings.map(({ isProblem, message }, index) => (
            <Group key={index} gap={6} wrap="nowrap" align="start" fz={13} style={{ overflowWrap: 'anywhere' }}>
              <FindingIcon isProblem={isProblem} />
              {message}
            </Group>
          ))}
        </Stack>
      )}
    </>
  );
}
