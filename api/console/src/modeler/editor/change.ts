import { usualPrefixes } from '../file/xml';
import { type Change, type Drawn, type Part, partOf, type Values } from './model';
import type { Bpmn } from './services';

/** `type` is such as `bpmn:Message` or `flowable:field`. */
function createPart(bpmn: Bpmn, type: string, parent: Part, values: Values = {}): Part {
  const uri = [...usualPrefixes].find(([, prefix]) => type.startsWith(`${prefix}:`))?.[0];
  const part = type.startsWith('bpmn:')
    ? (bpmn.get('bpmnFactory').create(type, values) as Part)
    : bpmn.get('moddle').createAny(type, uri, values);
  part.$parent = parent;
  return part;
}

/** Changes that can be undone, and that redraw what they concern. `owner` is redrawn for a part that has no shape. */
export function changeOf(bpmn: Bpmn, owner: Drawn): Change {
  const modeling = bpmn.get('modeling');
  return {
    create: (type, parent, values) => createPart(bpmn, type, parent, values),
    set(part, values) {
      const drawn = bpmn.get('elementRegistry').get(String(part.get('id'))) as Drawn | undefined;
      if (drawn && partOf(drawn) === part) modeling.updateProperties(drawn, values);
      else modeling.updateModdleProperties(owner, part, values);
    },
  };
}
