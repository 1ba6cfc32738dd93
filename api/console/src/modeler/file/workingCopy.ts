import { escapeId } from '../../diagram/ids';
import {
  attributesOf,
  elementsOf,
  holdsId,
  idOf,
  isIdAttribute,
  isStandard,
  ORIGIN,
  textOf,
  usualPrefixes,
  XMLNS,
  XSI,
} from './xml';

/** Leads from an element of the working copy back to the file's. */
export const ORIGIN_MARK = 'origin:index';

export const originOf = (element: Element): string | null => element.getAttributeNS(ORIGIN, 'index');

/**
 * The file as bpmn-js reads it best: with the usual prefixes, with ids that it accepts, and with each element marked
 * by its place in `elementsOf(root)`. `readId` gives the id that a spelling in the file stands for.
 */
export function workingCopy(root: Element, readId: (written: string) => string): Element {
  const prefixes = new Map(usualPrefixes);
  const ids = new Set(elementsOf(root).map((element) => idOf(element)?.trim()));
  let count = 0;

  function nameOf({ namespaceURI, localName }: Element | Attr): string {
    if (!namespaceURI) return localName;
    const prefix = prefixes.get(namespaceURI) ?? `ns${String(prefixes.size)}`;
    prefixes.set(namespaceURI, prefix);
    return `${prefix}:${localName}`;
  }

  function reference(written: string): string {
    const id = [written.trim(), written.slice(written.indexOf(':') + 1).trim()].find((each) => ids.has(each));
    return id ? escapeId(readId(id)) : written;
  }

  /** Undefined for a type that would make bpmn-js leave the element out. */
  function valueOf(element: Element, attribute: Attr): string | undefined {
    const { namespaceURI, localName, name, value } = attribute;
    if (namespaceURI === XSI && localName === 'type') {
      return value.endsWith('tFormalExpression') ? 'bpmn:tFormalExpression' : undefined;
    }
    if (isIdAttribute(element, attribute)) return reference(value);
    return isStandard(element) && /^(is|cancel|triggered)[A-Z]/.test(name) && value === '1' ? 'true' : value;
  }

  function copy(element: Element): Element {
    const result = root.ownerDocument.createElementNS(element.namespaceURI, nameOf(element));
    for (const attribute of attributesOf(element)) {
      const value = valueOf(element, attribute);
      if (value !== undefined) result.setAttributeNS(attribute.namespaceURI, nameOf(attribute), value);
    }
    result.setAttributeNS(ORIGIN, ORIGIN_MARK, String(count++));
    const text = textOf(element);
    if (text.trim()) result.append(holdsId(element) ? reference(text) : text);
    for (const child of element.children) result.append(copy(child));
    return result;
  }

  const result = copy(root);
  for (const [uri, prefix] of prefixes) {
    if (prefix !== 'xml') result.setAttributeNS(XMLNS, `xmlns:${prefix}`, uri);
  }
  return result;
}
