import type { Binding } from './bindings';

type JsonObject = Record<string, unknown>;

const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** No text counts as an empty object. Undefined if it is something else. */
export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text.trim() || '{}');
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** How a member is typed into a field. */
interface Codec {
  show(value: unknown): string;
  take(text: string): unknown;
}

const show = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

export const asText: Codec = { show, take: (text) => text };

/** What is no number stays a text, for the check to report. */
export const asNumber: Codec = { show, take: (text) => (/^-?\d+(\.\d+)?$/.test(text.trim()) ? Number(text) : text) };

export const asLines: Codec = {
  show: (value) => (Array.isArray(value) ? value.map(show).join('\n') : show(value)),
  take: (text) => text.split('\n').filter(Boolean),
};

export const asObject: Codec = { show, take: parseObject };

/** One member of the JSON object in `whole`. While that is malformed, the member is empty and cannot be written. */
export function member(whole: Binding, name: string, codec = asText): Binding {
  return {
    read(part) {
      const value = parseObject(whole.read(part))?.[name];
      return value === undefined ? '' : codec.show(value);
    },
    write(part, text, change) {
      const object = parseObject(whole.read(part));
      if (!object) return;
      const json = JSON.stringify({ ...object, [name]: text ? codec.take(text) : undefined });
      whole.write(part, json === '{}' ? '' : json, change);
    },
  };
}
