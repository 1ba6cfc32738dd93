import type { Connection } from 'bpmn-js/lib/model/Types';
import { getBBox } from 'diagram-js/lib/util/Elements';
import { useEffect } from 'react';
import type { Verdict } from '../api';
import type { Editor } from '../editor/Editor';
import type { Drawn } from '../editor/model';
import { useRevision } from '../editor/useEditor';
import { findingsByElement, type Graded } from './findings';

const TYPE = 'finding';
const RADIUS = 9;

/** The top left corner, which the context pad leaves free. On a flow, its start. */
function positionOn(element: Drawn) {
  const box = getBBox(element);
  const start = (element as Partial<Connection>).waypoints?.[0] ?? box;
  return { left: start.x - box.x - RADIUS, top: start.y - box.y - RADIUS };
}

function markOf(findings: Graded[]): HTMLElement {
  const mark = document.createElement('div');
  mark.className = 'finding-mark';
  mark.textContent = findings.length > 1 ? String(findings.length) : '!';
  mark.title = findings.map(({ message }) => message).join('\n');
  mark.toggleAttribute(
    'data-problem',
    findings.some(({ isProblem }) => isProblem),
  );
  return mark;
}

/** Puts a mark on each element that has a finding. */
export function Marks({ editor, verdict }: { editor: Editor; verdict: Verdict | undefined }) {
  useRevision(editor);
  const { diagram } = editor;
  useEffect(() => {
    const overlays = editor.bpmn.get('overlays');
    for (const [element, findings] of findingsByElement(editor, verdict)) {
      if (!element.parent) continue;
      const html = markOf(findings);
      html.addEventListener('click', () => editor.bpmn.get('selection').select(element));
      overlays.add(element, TYPE, { position: positionOn(element), scale: false, html });
    }
    return () => overlays.remove({ type: TYPE });
  }, [editor, verdict, diagram]);
  return null;
}
