// Variables as Flowable's API has them, and as a person types them.

export interface Variable {
  name: string;
  /** Missing for null. */
  type?: string | null;
  value: unknown;
}

/** A variable while it is being typed. */
export interface Draft {
  name: string;
  type: string;
  text: string;
}

export type Problem = 'name' | 'twice' | 'whole' | 'large' | 'number' | 'json';

/** The types that can be typed, each with an example. The server checks the form of those that it takes as text. */
export const examples: Record<string, string> = {
  string: '',
  integer: '42',
  long: '42',
  double: '3.14',
  boolean: '',
  json: '{"a": 1}',
  date: '2030-05-06T04:30:00Z',
  null: '',
  short: '42',
  bigInteger: '42',
  bigDecimal: '3.14',
  instant: '2030-05-06T04:30:00Z',
  localDate: '2030-05-06',
  localDateTime: '2030-05-06T04:30:00',
  uuid: '123e4567-e89b-12d3-a456-426614174000',
};

export const blankDraft: Draft = { name: '', type: 'string', text: '' };

export const isEditable = ({ type }: Variable) => (type ?? 'null') in examples;

/** A value on one line. */
export const textOf = (value: unknown) => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

export function draftOf({ name, type, value }: Variable): Draft {
  if (value == null) return { name, type: type ?? 'null', text: '' };
  return { name, type: type ?? 'string', text: type === 'json' ? JSON.stringify(value, null, 2) : textOf(value) };
}

/** For the members of a plain JSON object, such as a node's parameters. */
export function variablesIn(object: Record<string, unknown>): Variable[] {
  return Object.entries(object).map(([name, value]) => {
    if (value === null) return { name, value };
    if (typeof value === 'number') return { name, value, type: Number.isInteger(value) ? 'long' : 'double' };
    return { name, value, type: typeof value === 'object' ? 'json' : typeof value };
  });
}

function readJson(text: string): { value?: unknown; problem?: Problem } {
  let problem: Problem | undefined;
  try {
    const value: unknown = JSON.parse(text, (_, each: unknown) => {
      if (Number.isInteger(each) && !Number.isSafeInteger(each)) problem = 'large';
      return each;
    });
    return { value, problem };
  } catch {
    return { problem: 'json' };
  }
}

export function readValue({ type, text }: Draft): { value?: unknown; problem?: Problem } {
  const number = text.trim() ? Number(text) : NaN;
  switch (type) {
    case 'string':
      return { value: text };
    case 'null':
      return { value: null };
    case 'boolean':
      return { value: text === 'true' };
    case 'json':
      return readJson(text);
    case 'double':
      return Number.isFinite(number) ? { value: number } : { problem: 'number' };
    case 'short':
    case 'integer':
    case 'long':
      return Number.isSafeInteger(number)
        ? { value: number }
        : { problem: Number.isInteger(number) ? 'large' : 'whole' };
    default:
      return { value: text.trim() };
  }
}

export function nameProblem(draft: Draft, all: Draft[]): Problem | undefined {
  if (!draft.name.trim()) return 'name';
  return all.find(({ name }) => name === draft.name) === draft ? undefined : 'twice';
}

/** A row that was added and left alone counts for nothing. */
export const isBlank = ({ name, text }: Draft) => !name && !text;

/** Null while any of them has a problem. */
export function readDrafts(drafts: Draft[]): Variable[] | null {
  const given = drafts.filter((draft) => !isBlank(draft));
  if (given.some((draft) => nameProblem(draft, drafts) ?? readValue(draft).problem)) return null;
  return given.map((draft) => ({
    name: draft.name,
    type: draft.type === 'null' ? undefined : draft.type,
    value: readValue(draft).value,
  }));
}
