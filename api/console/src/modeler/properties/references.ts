import { escapeId, unescapeId } from '../../diagram/ids';
import { type Change, definitionsOf, isA, type Part, partAt, partsAt, textAt } from '../editor/model';
import { attribute, type Binding } from './bindings';

/** Bindings for what one element says about another. */

export const shownId = (part: Part | undefined): string => unescapeId(textAt(part, 'id'));

/** The name, or else the id. */
export const titleOf = (part: Part | undefined): string => textAt(part, 'name').trim() || shownId(part);

/** bpmn-js knows a node's `outgoing` only from the elements that a file may leave out. */
export const flowsFrom = (node: Part): Part[] =>
  partsAt(node.$parent, 'flowElements').filter(
    (flow) => isA(flow, 'SequenceFlow') && partAt(flow, 'sourceRef') === node,
  );

export const onReject = attribute('sluice:onReject');

export const id: Binding = {
  read: shownId,
  write(part, value, change) {
    const source = isA(part, 'SequenceFlow') ? partAt(part, 'sourceRef') : undefined;
    if (source && onReject.read(source) === shownId(part)) onReject.write(source, value, change);
    change.set(part, { id: escapeId(value) });
  },
};

export const isDefaultFlow: Binding = {
  read: (flow) => (partAt(partAt(flow, 'sourceRef'), 'default') === flow ? 'true' : ''),
  write(flow, value, change) {
    const source = partAt(flow, 'sourceRef');
    if (source) change.set(source, { default: value === 'true' ? flow : undefined });
  },
};

/** A reference to one of `candidates`, by its id. */
export const reference = (key: string, candidates: (part: Part) => Part[]): Binding => ({
  read: (part) => shownId(partAt(part, key)),
  write: (part, value, change) => change.set(part, { [key]: candidates(part).find((each) => shownId(each) === value) }),
});

/** A reference whose id is all that the engine reads. */
export const looseReference = (key: string, type: string): Binding => ({
  read: (part) => shownId(partAt(part, key)),
  write: (part, value, change) =>
    change.set(part, { [key]: value ? change.create(`bpmn:${type}`, part, { id: escapeId(value) }) : undefined }),
});

/** A message, signal, error or escalation, which users know by its attribute `known`. A new one is declared. */
export function declared(type: string, known: string) {
  const key = `${type.toLowerCase()}Ref`;
  const nameOf = (declaration: Part | undefined) => textAt(declaration, known) || shownId(declaration);
  const all = (part: Part) => partsAt(definitionsOf(part), 'rootElements').filter((each) => isA(each, type));

  function declare(part: Part, name: string, change: Change): Part {
    const definitions = definitionsOf(part);
    const declaration = change.create(`bpmn:${type}`, definitions, { [known]: name });
    change.set(definitions, { rootElements: [declaration, ...partsAt(definitions, 'rootElements')] });
    return declaration;
  }

  const binding: Binding = {
    read: (part) => nameOf(partAt(part, key)),
    write(part, value, change) {
      const existing = all(part).find((each) => nameOf(each) === value);
      change.set(part, { [key]: value ? (existing ?? declare(part, value, change)) : undefined });
    },
  };
  return { binding, suggestions: (part: Part) => all(part).map(nameOf) };
}
