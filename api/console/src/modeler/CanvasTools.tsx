import { ActionIcon, Group, Select } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { IconArrowBackUp, IconArrowForwardUp, IconFocusCentered, IconZoomIn, IconZoomOut } from '@tabler/icons-react';
import { useEffect } from 'react';
import type { Editor } from './editor/Editor';
import { partAt, textAt } from './editor/model';
import { useRevision } from './editor/useEditor';
import { KeyHelp } from './KeyHelp';
import { useMessages } from './messages';
import { titleOf } from './properties/references';
import { Tool } from './Tool';

function DiagramChoice({ editor }: { editor: Editor }) {
  const t = useMessages();
  const { diagrams } = editor;
  if (diagrams.length < 2) return null;
  const data = diagrams.map((diagram, index) => ({
    value: String(index),
    label: textAt(diagram, 'name') || titleOf(partAt(partAt(diagram, 'plane'), 'bpmnElement')),
  }));
  return (
    <Select
      size="xs"
      aria-label={t.diagram}
      allowDeselect={false}
      data={data}
      value={String(diagrams.findIndex((diagram) => diagram === editor.diagram))}
      onChange={(index) => void editor.show(diagrams[Number(index)]!)}
    />
  );
}

export function CanvasTools({ editor }: { editor: Editor }) {
  const t = useMessages();
  useRevision(editor);
  const stack = editor.bpmn.get('commandStack');
  const zoom = (value: number) => () => void editor.bpmn.get('editorActions').trigger('stepZoom', { value });

  // On the canvas, bpmn-js has handled the key already.
  const elsewhere = (act: () => void) => (event: KeyboardEvent) => event.target instanceof SVGElement || act();
  useHotkeys([
    ['mod+Z', elsewhere(() => stack.undo())],
    ['mod+shift+Z', elsewhere(() => stack.redo())],
    ['mod+Y', elsewhere(() => stack.redo())],
  ]);

  useEffect(() => {
    const surface = editor.bpmn.get('canvas').getContainer().querySelector(':scope > svg');
    surface?.setAttribute('role', 'application');
    surface?.setAttribute('aria-label', t.diagram);
  }, [editor, t.diagram]);

  return (
    <Group gap="xs" pos="absolute" top={12} right={12} wrap="nowrap">
      <DiagramChoice editor={editor} />
      <ActionIcon.Group>
        <Tool label={t.undo} Icon={IconArrowBackUp} disabled={!stack.canUndo()} onClick={() => stack.undo()} />
        <Tool label={t.redo} Icon={IconArrowForwardUp} disabled={!stack.canRedo()} onClick={() => stack.redo()} />
      </ActionIcon.Group>
      <ActionIcon.Group>
        <Tool label={t.zoomOut} Icon={IconZoomOut} onClick={zoom(-1)} />
        <Tool label={t.zoomIn} Icon={IconZoomIn} onClick={zoom(1)} />
        <Tool label={t.fit} Icon={IconFocusCentered} onClick={() => editor.fit()} />
      </ActionIcon.Group>
      <KeyHelp />
    </Group>
  );
}
