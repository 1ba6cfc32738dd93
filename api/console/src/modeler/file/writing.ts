import { textNodesOf, usualPrefixes, XMLNS } from './xml';

/** Changes to a document that follow its own prefixes and indentation. */

const INDENT = '  ';

/** Declares the namespace on the root if it has no prefix at that place. */
function prefixAt(place: Element, uri: string): string {
  const known = place.lookupPrefix(uri);
  if (known) return known;
  let prefix = usualPrefixes.get(uri) ?? 'ns';
  if (prefix === 'xml') return prefix;
  while (place.lookupNamespaceURI(prefix)) prefix += '_';
  place.ownerDocument.documentElement.setAttributeNS(XMLNS, `xmlns:${prefix}`, uri);
  return prefix;
}

export const nameAt = (place: Element, uri: string | null, localName: string): string =>
  !uri || place.isDefaultNamespace(uri) ? localName : `${prefixAt(place, uri)}:${localName}`;

/** An empty element with the tag of `like`, for use in `parent`. */
export const createFor = (parent: Element, like: Element): Element =>
  parent.ownerDocument.createElementNS(like.namespaceURI, nameAt(parent, like.namespaceURI, like.localName));

export function setAttribute(element: Element, { namespaceURI: uri, localName }: Attr, value: string) {
  element.setAttributeNS(uri, uri ? `${prefixAt(element, uri)}:${localName}` : localName, value);
}

/** What was a CDATA section stays one. */
export function setText(element: Element, text: string) {
  const old = textNodesOf(element);
  const verbatim = old.some((node) => node instanceof CDATASection) && !/]]>|\r/.test(text);
  for (const node of old) node.remove();
  if (text) element.prepend(verbatim ? element.ownerDocument.createCDATASection(text) : text);
}

const spaceOf = (node: Node | null): Text | undefined => (node instanceof Text && !node.data.trim() ? node : undefined);

const indentOf = (element: Element): string => /[ \t]*$/.exec(spaceOf(element.previousSibling)?.data ?? '')?.[0] ?? '';

export function remove(element: Element) {
  spaceOf(element.previousSibling)?.remove();
  element.remove();
}

/** On a line of its own: after `previous`, or else first. */
export function insert(element: Element, parent: Element, previous: Element | undefined) {
  remove(element);
  const sibling = previous ?? parent.firstElementChild;
  const lead = `\n${sibling ? indentOf(sibling) : indentOf(parent) + INDENT}`;
  if (!parent.hasChildNodes()) parent.append(`\n${indentOf(parent)}`);
  if (previous) previous.after(lead, element);
  else parent.prepend(lead, element);
}
