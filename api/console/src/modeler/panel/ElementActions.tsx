import { ActionIcon, Button, Group, Menu } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { IconArrowRight, IconPlus, IconReplace, IconTrash } from '@tabler/icons-react';
import { useState } from 'react';
import { useLanguage } from '../../shell/i18n';
import type { Editor } from '../editor/Editor';
import { type Drawn, isA, partOf } from '../editor/model';
import { addPreset, fits, type Preset, presets } from '../editor/presets';
import { typeName } from '../editor/translate';
import { useMessages } from '../messages';
import { Tool } from '../Tool';
import { wordsIn } from '../words';
import { useCaption } from './ElementChoice';

interface Props {
  editor: Editor;
  element: Drawn;
}

function AddMenu({ editor, element }: Props) {
  const t = useMessages();
  const language = useLanguage();
  const [opened, setOpened] = useState(false);
  const fitting = presets.filter((preset) => fits(preset, element));
  useHotkeys([['A', (event) => event.target instanceof SVGElement && setOpened(fitting.length > 0)]]);

  function add(preset: Preset) {
    const shape = addPreset(editor.bpmn, preset, element);
    editor.bpmn.get('selection').select(shape);
  }

  return (
    <Menu position="bottom-start" opened={opened} onChange={setOpened}>
      <Menu.Target>
        <Button variant="default" size="xs" leftSection={<IconPlus size={14} />} disabled={fitting.length === 0}>
          {element.parent ? t.addNext : t.add}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {fitting.map((preset) => (
          <Menu.Item
            key={preset.type + preset.icon}
            py={5}
            leftSection={
              <span className={`bpmn-icon-${preset.icon}`} style={{ fontSize: 20, lineHeight: 1 }} aria-hidden />
            }
            onClick={() => add(preset)}
          >
            {wordsIn(language, preset.label ?? typeName(language, preset.type))}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

function Targets({ editor, element: source }: Props) {
  const t = useMessages();
  const caption = useCaption();
  const rules = editor.bpmn.get('rules');
  const targets = editor.elements.filter(
    (target) =>
      target !== source && isA(partOf(target), 'FlowNode') && rules.allowed('connection.create', { source, target }),
  );
  if (targets.length === 0) return <Menu.Item disabled>{t.noTarget}</Menu.Item>;
  return targets.map((target) => (
    <Menu.Item
      key={target.id}
      onClick={() => editor.bpmn.get('selection').select(editor.bpmn.get('modeling').connect(source, target))}
    >
      {caption(target)}
    </Menu.Item>
  ));
}

/** All that drawing needs, for the keyboard as well as the mouse. */
export function ElementActions({ editor, element }: Props) {
  const t = useMessages();
  const trigger = (action: string) => () => void editor.bpmn.get('editorActions').trigger(action, {});
  const isNode = Boolean(element.parent) && isA(partOf(element), 'FlowNode');
  return (
    <Group gap={6} wrap="nowrap">
      <AddMenu editor={editor} element={element} />
      <Menu position="bottom-end">
        <Menu.Target>
          <Button variant="default" size="xs" leftSection={<IconArrowRight size={14} />} disabled={!isNode}>
            {t.connect}
          </Button>
        </Menu.Target>
        <Menu.Dropdown mah={360} maw={320} style={{ overflowY: 'auto' }}>
          <Targets editor={editor} element={element} />
        </Menu.Dropdown>
      </Menu>
      <ActionIcon.Group ml="auto">
        <Tool label={t.changeType} Icon={IconReplace} disabled={!isNode} onClick={trigger('replaceElement')} />
        <Tool
          label={t.deleteElement}
          Icon={IconTrash}
          disabled={!element.parent}
          onClick={trigger('removeSelection')}
        />
      </ActionIcon.Group>
    </Group>
  );
}
