import { createFor, insert, nameAt, remove, setAttribute, setText } from './writing';
import { attributesOf, BPMN, BPMN_DI, holdsId, isIdAttribute, isStandard, ORIGIN, tagOf, textOf, XSI } from './xml';

const comesBefore = (first: Element, second: Element): boolean =>
  (first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;

/** Applies the difference between two exports of bpmn-js, `before` and `after`, to a file. */
export class Patch {
  constructor(
    /** From the elements of `after` to those of `before`. */
    private readonly earlier: ReadonlyMap<Element, Element>,
    /** From the elements of `before` to those of the file. */
    private readonly inFile: ReadonlyMap<Element, Element | undefined>,
    private readonly spellId: (id: string) => string,
  ) {}

  apply(after: Element, root: Element) {
    const kept = new Set(this.earlier.values());
    for (const [before, element] of this.inFile) {
      if (element && !kept.has(before)) remove(element);
    }
    this.update(root, after, false);
  }

  /** With `whole`, also writes what has not changed. */
  private update(element: Element, after: Element, whole: boolean) {
    const before = this.earlier.get(after);
    this.updateAttributes(element, after, whole);
    const text = textOf(after);
    if (text !== (before ? textOf(before) : '') || (whole && text)) {
      setText(element, holdsId(after) ? this.spellId(text) : text);
    }
    let previous: Element | undefined;
    for (const child of after.children) {
      const placed = this.place(child, element, previous, whole);
      if (placed && (!previous || comesBefore(previous, placed))) previous = placed;
    }
  }

  private updateAttributes(element: Element, after: Element, whole: boolean) {
    const before = this.earlier.get(after);
    for (const { namespaceURI: uri, localName } of before ? attributesOf(before) : []) {
      if (!after.hasAttributeNS(uri, localName)) element.removeAttributeNS(uri, localName);
    }
    for (const attribute of attributesOf(after)) {
      const { namespaceURI: uri, localName, value } = attribute;
      if (uri === ORIGIN || (!whole && before?.getAttributeNS(uri, localName) === value)) continue;
      if (uri === XSI && localName === 'type') {
        setAttribute(element, attribute, nameAt(element, BPMN, value.slice(value.indexOf(':') + 1)));
      } else {
        setAttribute(element, attribute, isIdAttribute(after, attribute) ? this.spellId(value) : value);
      }
    }
  }

  /** Returns the file's element for `after`, which is then in `parent`, unless the file needs none. */
  private place(after: Element, parent: Element, previous: Element | undefined, whole: boolean): Element | undefined {
    const before = this.earlier.get(after);
    const found = before && this.inFile.get(before);
    // bpmn-js adds a diagram for each collapsed sub-process as it imports.
    if (!found && after.localName === 'BPMNDiagram' && before?.isEqualNode(after)) return undefined;

    const element = found ?? createFor(parent, after);
    const isNewHere = element.parentNode !== parent;
    // BPMN's own elements keep their order, which an undo shuffles: it decides which flow a gateway tries first.
    const isOutOfOrder = !isStandard(after) && previous && comesBefore(element, previous);
    if (isNewHere || isOutOfOrder) insert(element, parent, previous);
    if (before && found && tagOf(before) !== tagOf(after)) return this.changeType(found, parent, after);
    // On another plane, all coordinates have another origin.
    this.update(element, after, whole || !found || (isNewHere && after.namespaceURI === BPMN_DI));
    return element;
  }

  /** BPMN's own attributes belong to the old type, so only those of vendors carry over by themselves. */
  private changeType(old: Element, parent: Element, after: Element): Element {
    const element = createFor(parent, after);
    old.replaceWith(element);
    element.append(...old.childNodes);
    this.updateAttributes(element, after, true);
    for (const { namespaceURI, name, value } of old.attributes) {
      if (namespaceURI) element.setAttributeNS(namespaceURI, name, value);
    }
    this.update(element, after, false);
    return element;
  }
}
