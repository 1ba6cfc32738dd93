import { type Change, type Part, partAt, partsAt, plainAttributesOf, textAt } from '../editor/model';

/** One way down from an element: to the children of a type that it holds under a key. */
export interface Step {
  key: string;
  type: string;
  many: boolean;
  /** Attributes that tell the child from its siblings. */
  match?: Record<string, string>;
}

export type Path = readonly Step[];

export const child = (key: string, type: string): Step => ({ key, type: `bpmn:${type}`, many: false });

export const among = (key: string, type: string): Step => ({ key, type: `bpmn:${type}`, many: true });

/** Within a vendor's element. */
export const inner = (type: string, match?: Step['match']): Step => ({ key: '$children', type, many: true, match });

export const extension = (type: string, match?: Step['match']): Path => [
  child('extensionElements', 'ExtensionElements'),
  { key: 'values', type, many: true, match },
];

/** The engine reads these three namespaces alike. */
export const spellingsOf = (name: string): string[] =>
  name.startsWith('flowable:')
    ? ['flowable', 'activiti', 'camunda'].map((prefix) => name.replace('flowable', prefix))
    : [name];

function childrenOf(parent: Part, { key, type, many, match = {} }: Step): Part[] {
  if (!many) return [partAt(parent, key)].filter((part) => part !== undefined);
  return partsAt(parent, key).filter(
    (part) =>
      spellingsOf(type).includes(part.$type) &&
      Object.entries(match).every(([name, value]) => textAt(part, name) === value),
  );
}

/** All that the last step finds. */
export const findAll = (from: Part, path: Path): Part[] =>
  path.reduce<Part[]>(([parent], step) => (parent ? childrenOf(parent, step) : []), [from]);

export const find = (from: Part, path: Path): Part | undefined => findAll(from, path)[0];

function addChild(parent: Part, step: Step, change: Change): Part {
  const part = change.create(step.type, parent, { ...step.match });
  change.set(parent, { [step.key]: step.many ? [...partsAt(parent, step.key), part] : part });
  return part;
}

/** Creates what is missing on the way. */
export const ensure = (from: Part, path: Path, change: Change): Part =>
  path.reduce((parent, step) => childrenOf(parent, step)[0] ?? addChild(parent, step, change), from);

/** Adds one more of what the last step finds. */
export function append(from: Part, path: Path, change: Change): Part {
  const last = path.at(-1);
  return last ? addChild(ensure(from, path.slice(0, -1), change), last, change) : from;
}

function isEmpty(part: Part, { match = {} }: Step): boolean {
  const own = part.$descriptor.properties?.filter(({ isVirtual }) => !isVirtual).map(({ name }) => name);
  const content = (own ?? ['$body', '$children']).filter((key) => Object.hasOwn(part, key)).map((key) => part.get(key));
  const hasContent = content.flat().some((value) => value !== undefined && value !== '');
  return !hasContent && plainAttributesOf(part).every(([name]) => name in match);
}

/** Removes one of what the path finds, and then each element above it that this leaves empty. */
export function remove(from: Part, path: Path, part: Part, change: Change) {
  const above = path.slice(0, -1);
  const [parent, last] = [find(from, above), path.at(-1)];
  if (!parent || !last) return;
  change.set(parent, { [last.key]: last.many ? partsAt(parent, last.key).filter((each) => each !== part) : undefined });
  prune(from, above, change);
}

export function prune(from: Part, path: Path, change: Change) {
  const [part, last] = [find(from, path), path.at(-1)];
  if (part && last && isEmpty(part, last)) remove(from, path, part, change);
}

/** Swaps two of what the path finds. */
export function swap(from: Part, path: Path, first: Part, second: Part, change: Change) {
  const [parent, last] = [find(from, path.slice(0, -1)), path.at(-1)];
  if (!parent || !last) return;
  const swapped = partsAt(parent, last.key).map((part) => (part === first ? second : part === second ? first : part));
  change.set(parent, { [last.key]: swapped });
}
