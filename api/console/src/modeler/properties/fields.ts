import type { Part } from '../editor/model';
import type { Words } from '../words';
import { attribute, type Binding } from './bindings';
import type { Path } from './paths';

/** The vocabulary in which groups/ declares the properties panel. */

interface Common {
  label: Words;
  /** Whether it applies. One that does not is shown only while it has a value. */
  when?: (part: Part) => boolean;
}

interface Valued extends Common {
  binding: Binding;
  hint?: Words;
}

export interface TextField extends Valued {
  kind: 'text';
  /** Set in a fixed-width font. */
  code?: boolean;
  /** The least number of lines, if it takes several. */
  lines?: number;
  example?: string;
  suggestions?: (part: Part) => string[];
  /** A value with a fault is not written. */
  fault?: (value: string, part: Part) => Words | undefined;
}

export interface FlagField extends Valued {
  kind: 'flag';
  /** What the engine assumes if the file does not say. */
  fallback?: (part: Part) => boolean;
}

/** A label that is a plain text is the same in each language. */
export type Options = Record<string, Words | string>;

export interface ChoiceField extends Valued {
  kind: 'choice';
  options: (part: Part) => Options;
  /** The value that means the same as none. */
  implied?: string;
}

export interface ListField extends Common {
  kind: 'list';
  path: Path;
  /** The label of the button that adds an item. */
  add: Words;
  initial?: Record<string, string>;
  summary: (item: Part) => string;
  fields: Field[];
}

export type ValueField = TextField | FlagField | ChoiceField;
export type Field = ValueField | ListField;

export interface Group {
  title: Words;
  /** The part that the fields belong to, for an element that has the group. */
  scope: (element: Part) => Part | undefined;
  /** Otherwise it starts folded unless a field has a value. */
  open?: boolean;
  fields: Field[];
}

/** A name stands for that attribute. */
type Place = Binding | string;
type Extras<F> = Partial<Omit<F, 'kind' | 'label' | 'binding'>>;

const bound = (label: Words, place: Place) => ({
  label,
  binding: typeof place === 'string' ? attribute(place) : place,
});

export const text = (label: Words, place: Place, extras?: Extras<TextField>): TextField => ({
  kind: 'text',
  ...bound(label, place),
  ...extras,
});

export const code = (label: Words, place: Place, extras?: Extras<TextField>): TextField =>
  text(label, place, { code: true, ...extras });

export const flag = (label: Words, place: Place, extras?: Extras<FlagField>): FlagField => ({
  kind: 'flag',
  ...bound(label, place),
  ...extras,
});

/** The option with the empty key is what no value means. */
export const choice = (
  label: Words,
  place: Place,
  options: Options | ChoiceField['options'],
  extras?: Extras<ChoiceField>,
): ChoiceField => ({
  kind: 'choice',
  ...bound(label, place),
  options: typeof options === 'function' ? options : () => options,
  ...extras,
});

export const list = (label: Words, rest: Omit<ListField, 'kind' | 'label'>): ListField => ({
  kind: 'list',
  label,
  ...rest,
});

/** For a `when`: whether the binding has one of the values, or with none named, any. */
export const reads =
  (binding: Binding, ...values: string[]) =>
  (part: Part): boolean =>
    values.length > 0 ? values.includes(binding.read(part)) : binding.read(part) !== '';

/** For a `when`: the field is there only for files that use it. */
export const never = (): boolean => false;

/** For a `scope`: the element itself, if it passes all the tests. */
export const where =
  (...tests: ((element: Part) => boolean)[]) =>
  (element: Part): Part | undefined =>
    tests.every((test) => test(element)) ? element : undefined;

export const NONE: Words = ['None', '无'];
