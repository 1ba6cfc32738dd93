export const BPMN = 'http://www.omg.org/spec/BPMN/20100524/MODEL';
export const BPMN_DI = 'http://www.omg.org/spec/BPMN/20100524/DI';
export const DC = 'http://www.omg.org/spec/DD/20100524/DC';
export const SLUICE = 'urn:sluice:bpmn';
export const XSI = 'http://www.w3.org/2001/XMLSchema-instance';
export const XMLNS = 'http://www.w3.org/2000/xmlns/';
export const ORIGIN = 'urn:sluice:modeler:origin';

/** The prefixes by which the editor knows these namespaces, whatever a file calls them. */
export const usualPrefixes: ReadonlyMap<string, string> = new Map([
  [BPMN, 'bpmn'],
  [BPMN_DI, 'bpmndi'],
  [DC, 'dc'],
  ['http://www.omg.org/spec/DD/20100524/DI', 'di'],
  ['http://flowable.org/bpmn', 'flowable'],
  ['http://activiti.org/bpmn', 'activiti'],
  ['http://camunda.org/schema/1.0/bpmn', 'camunda'],
  ['http://www.w3.org/XML/1998/namespace', 'xml'],
  [SLUICE, 'sluice'],
  [XSI, 'xsi'],
  [ORIGIN, 'origin'],
]);

/** Throws the parser's complaint if the text is not well-formed. */
export function parseXml(text: string): Document {
  const document = new DOMParser().parseFromString(text, 'application/xml');
  const complaint = document.getElementsByTagNameNS('*', 'parsererror')[0];
  if (complaint) throw new Error((complaint.querySelector('div') ?? complaint).textContent);
  return document;
}

/** With a line for each node at the top, and with the declaration and the line ends of `like`. */
export function printXml(document: Document, like: string): string {
  const serializer = new XMLSerializer();
  const declaration = /^<\?xml\s[^>]*>/.exec(like) ?? [];
  const nodes = Array.from(document.childNodes, (node) => serializer.serializeToString(node).replaceAll('\r', '&#13;'));
  return [...declaration, ...nodes, ''].join('\n').replace(/\r?\n/g, like.includes('\r\n') ? '\r\n' : '\n');
}

/** The element and all below it, in document order. */
export const elementsOf = (root: Element): Element[] => [root, ...root.getElementsByTagName('*')];

/** Without the declarations of namespaces. */
export const attributesOf = (element: Element): Attr[] =>
  [...element.attributes].filter((attribute) => attribute.namespaceURI !== XMLNS);

export const textNodesOf = (element: Element): Text[] => [...element.childNodes].filter((node) => node instanceof Text);

export const textOf = (element: Element): string =>
  textNodesOf(element)
    .map((node) => node.data)
    .join('');

export const tagOf = (element: Element): string => `${element.namespaceURI ?? ''} ${element.localName}`;

/** Whether BPMN itself defines the element, rather than a vendor. */
export const isStandard = (element: Element): boolean =>
  element.namespaceURI === BPMN || element.namespaceURI === BPMN_DI;

export const idOf = (element: Element): string | null => (isStandard(element) ? element.getAttribute('id') : null);

export const isIdAttribute = (element: Element, { name }: Attr): boolean =>
  isStandard(element) && /^(id|default|labelStyle|(bpmn|source|target)Element|\w+Ref)$/.test(name);

export const holdsId = (element: Element): boolean =>
  isStandard(element) && /^(incoming|outgoing|\w+Refs?)$/.test(element.localName);
