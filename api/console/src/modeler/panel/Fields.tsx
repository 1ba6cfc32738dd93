import { ActionIcon, Button, Group, Input, Paper, Stack, Text, UnstyledButton } from '@mantine/core';
import { IconArrowUp, IconChevronDown, IconChevronRight, IconPlus, IconTrash } from '@tabler/icons-react';
import { useState } from 'react';
import type { Change, Part } from '../editor/model';
import { useMessages } from '../messages';
import type { Field, ListField } from '../properties/fields';
import { append, findAll, remove, swap } from '../properties/paths';
import { shownFields } from '../properties/sheet';
import { useWords } from '../words';
import { ChoiceInput, FlagInput, TextFieldInput } from './inputs';
import { keyOf, useSubject } from './subject';

export function Fields({ fields, part }: { fields: Field[]; part: Part }) {
  return (
    <Stack gap={10}>
      {shownFields(fields, part).map((field) => {
        const key = keyOf(field);
        if (field.kind === 'list') return <List key={key} field={field} part={part} />;
        if (field.kind === 'flag') return <FlagInput key={key} field={field} part={part} />;
        if (field.kind === 'choice') return <ChoiceInput key={key} field={field} part={part} />;
        return <TextFieldInput key={key} field={field} part={part} />;
      })}
    </Stack>
  );
}

/** One item is open at a time. */
function List({ field, part }: { field: ListField; part: Part }) {
  const t = useMessages();
  const say = useWords();
  const { editor, element } = useSubject();
  const [open, setOpen] = useState<Part>();
  const items = findAll(part, field.path);
  const edit = (apply: (change: Change) => void) => () => editor.edit(element, apply);

  function add(change: Change) {
    const item = append(part, field.path, change);
    change.set(item, { ...field.initial });
    setOpen(item);
  }

  return (
    <Stack gap={4} role="group" aria-label={say(field.label)}>
      <Input.Label labelElement="div" size="xs">
        {say(field.label)}
      </Input.Label>
      {items.map((item, index) => {
        const above = items[index - 1];
        const Chevron = item === open ? IconChevronDown : IconChevronRight;
        return (
          <Paper key={keyOf(item)} withBorder radius="sm">
            <Group gap={0} wrap="nowrap" px={4} py={2}>
              <UnstyledButton
                flex={1}
                miw={0}
                aria-expanded={item === open}
                onClick={() => setOpen(item === open ? undefined : item)}
              >
                <Group component="span" gap={4} wrap="nowrap" mih={24}>
                  <Chevron size={14} style={{ flex: 'none' }} />
                  <Text span size="xs" truncate>
                    {field.summary(item) || t.unnamed}
                  </Text>
                </Group>
              </UnstyledButton>
              {above && (
                <ActionIcon
                  variant="subtle"
                  color="gray"
                  size={24}
                  aria-label={t.moveUp}
                  onClick={edit((change) => swap(part, field.path, item, above, change))}
                >
                  <IconArrowUp size={14} />
                </ActionIcon>
              )}
              <ActionIcon
                variant="subtle"
                color="gray"
                size={24}
                aria-label={t.remove}
                onClick={edit((change) => remove(part, field.path, item, change))}
              >
                <IconTrash size={14} />
              </ActionIcon>
            </Group>
            {item === open && (
              <Stack p="xs" pt={2}>
                <Fields fields={field.fields} part={item} />
              </Stack>
            )}
          </Paper>
        );
      })}
      <Button
        variant="light"
        size="compact-xs"
        w="fit-content"
        leftSection={<IconPlus size={13} />}
        onClick={edit(add)}
      >
        {say(field.add)}
      </Button>
    </Stack>
  );
}
