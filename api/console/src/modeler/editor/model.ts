import type { Element as Drawn } from 'bpmn-js/lib/model/Types';

export type { Drawn };

/** An element of bpmn-js's model of the XML. One of a vendor is `generic`: it has plain attributes and `$children`. */
export interface Part {
  readonly $type: string;
  readonly $descriptor: {
    ns: { uri?: string };
    isGeneric?: boolean;
    properties?: { name: string; isVirtual?: boolean }[];
  };
  /** The attributes that BPMN does not define, on an element that it does. */
  readonly $attrs?: Record<string, string>;
  $parent?: Part;
  $instanceOf(type: string): boolean;
  get(key: string): unknown;
  set(key: string, value: unknown): void;
}

export type Values = Record<string, unknown>;

/** The changes that make up one step of undo. */
export interface Change {
  set(part: Part, values: Values): void;
  create(type: string, parent: Part, values?: Values): Part;
}

export const partOf = (element: Drawn): Part => element.businessObject as Part;

export const partAt = (part: Part | undefined, key: string): Part | undefined => part?.get(key) as Part | undefined;

export const partsAt = (part: Part | undefined, key: string): Part[] => (part?.get(key) as Part[] | undefined) ?? [];

export function textAt(part: Part | undefined, key: string): string {
  const value = part?.get(key);
  return typeof value === 'string' || typeof value === 'boolean' || typeof value === 'number' ? String(value) : '';
}

/** `types` are BPMN's, without the prefix. */
export const isA = (part: Part | undefined, ...types: string[]): boolean =>
  types.some((type) => part?.$instanceOf(`bpmn:${type}`));

export const definitionsOf = (part: Part): Part => (part.$parent ? definitionsOf(part.$parent) : part);

/** The attributes that are plain text to bpmn-js: all of a vendor's element, and the vendors' on one of BPMN. */
export const plainAttributesOf = (part: Part): [string, unknown][] =>
  Object.entries(part.$descriptor.isGeneric ? part : (part.$attrs ?? {})).filter(
    ([name, value]) => !/^(\$|origin:|xmlns|:xmlns|xsi:)/.test(name) && typeof value === 'string',
  );
