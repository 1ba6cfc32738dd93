import { type Change, type Part, plainAttributesOf, textAt } from '../editor/model';
import { ensure, extension, find, inner, type Path, prune, remove, spellingsOf } from './paths';

/** Where a field's value stands in the XML. The empty text stands for no value. */
export interface Binding {
  read(part: Part): string;
  write(part: Part, value: string, change: Change): void;
}

/** The name under which the part has the attribute, if it does. The engine also takes a vendor's without a prefix. */
function presentName(part: Part, name: string): string | undefined {
  const spellings = name.startsWith('flowable:') ? [name.replace('flowable:', ''), ...spellingsOf(name)] : [name];
  return spellings.find((spelling) => plainAttributesOf(part).some(([present]) => present === spelling));
}

/** With `keep`, an empty value is written too, because its presence says something. */
export function attribute(name: string, path: Path = [], { keep = false } = {}): Binding {
  return {
    read(from) {
      const part = find(from, path);
      return part ? textAt(part, presentName(part, name) ?? name) : '';
    },
    write(from, value, change) {
      const part = value ? ensure(from, path, change) : find(from, path);
      if (part) change.set(part, { [presentName(part, name) ?? name]: value || keep ? value : undefined });
      if (!value && !keep) prune(from, path, change);
    },
  };
}

/** The text inside a vendor's element. */
export const body = (path: Path): Binding => attribute('$body', path);

/** One of BPMN's own booleans, which bpmn-js does not hold as text. */
export const boolean = (name: string): Binding => ({
  read: (part) => textAt(part, name),
  write: (part, value, change) => change.set(part, { [name]: value ? value === 'true' : undefined }),
});

/** A value that files spell in several ways. It is changed where it stands, and a new one goes to the first. */
export const anyOf = (first: Binding, ...others: Binding[]): Binding => {
  const used = (part: Part) => [first, ...others].find((binding) => binding.read(part)) ?? first;
  return {
    read: (part) => used(part).read(part),
    write: (part, value, change) => used(part).write(part, value, change),
  };
};

const hasExpression = (text: string): boolean => /[$#]\{/.test(text);

/** A value that goes to `computed` if it holds an expression. A plain text that only looks like one stays plain. */
export function plainOrComputed(plain: Binding, computed: Binding): Binding {
  return {
    read: (part) => computed.read(part) || plain.read(part),
    write(part, value, change) {
      const isComputed = hasExpression(value) && !hasExpression(plain.read(part));
      const [used, unused] = isComputed ? [computed, plain] : [plain, computed];
      used.write(part, value, change);
      if (unused.read(part)) unused.write(part, '', change);
    },
  };
}

/** The value of the `flowable:field` at the path. */
export const fieldValue = (path: Path): Binding =>
  plainOrComputed(
    anyOf(body([...path, inner('flowable:string')]), attribute('stringValue', path)),
    anyOf(body([...path, inner('flowable:expression')]), attribute('expression', path)),
  );

export const injected = (name: string): Binding => fieldValue(extension('flowable:field', { name }));

/** Something whose presence selects one of several alternatives. */
export interface Sign {
  holds(part: Part): boolean;
  put(part: Part, change: Change): void;
  drop(part: Part, change: Change): void;
}

/** With no `values`, any will do. Otherwise the first is the one that is written. */
export const hasAttribute = (name: string, ...values: string[]): Sign => ({
  holds: (part) =>
    presentName(part, name) !== undefined &&
    (values.length === 0 || values.includes(attribute(name).read(part).trim())),
  put: (part, change) => attribute(name, [], { keep: true }).write(part, values[0] ?? '', change),
  drop: (part, change) => attribute(name).write(part, '', change),
});

export const hasChild = (path: Path): Sign => ({
  holds: (part) => find(part, path) !== undefined,
  put: (part, change) => void ensure(part, path, change),
  drop(part, change) {
    const found = find(part, path);
    if (found) remove(part, path, found, change);
  },
});

/** The value is the name of the first sign that holds. */
export const oneOf = (signs: Record<string, Sign>): Binding => ({
  read: (part) => Object.keys(signs).find((name) => signs[name]?.holds(part)) ?? '',
  write(part, value, change) {
    for (const sign of Object.values(signs)) if (sign.holds(part)) sign.drop(part, change);
    signs[value]?.put(part, change);
  },
});
