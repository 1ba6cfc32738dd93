import { unescapeId } from '../../diagram/ids';
import { mendDiagrams } from './mending';
import { pair } from './pairing';
import { Patch } from './Patch';
import { originOf, workingCopy } from './workingCopy';
import { BPMN, elementsOf, parseXml, printXml, SLUICE } from './xml';

/** A plain text may hold these, but XML cannot. */
// eslint-disable-next-line no-control-regex
const NOT_XML = /[\x00-\x08\x0B\x0C\x0E-\x1F\uFFFE\uFFFF\p{Surrogate}]/gu;

/** `<incoming>` and `<outgoing>`, which only repeat what the flows say. */
const flowListsOf = (root: Element): Element[] =>
  ['incoming', 'outgoing'].flatMap((tag) => [...root.getElementsByTagNameNS(BPMN, tag)]);

/**
 * A BPMN file under edit. bpmn-js forgets whatever it does not understand, so its output is never saved: it is compared
 * with its output from before any edit, and only the difference is applied to the file.
 */
export class ModelFile {
  private readonly document: Document;
  private readonly copy: Element;
  private readonly escapesIds: boolean;

  /** Throws if the text is not well-formed. */
  constructor(private readonly text: string) {
    this.document = parseXml(text);
    const root = this.document.documentElement;
    this.escapesIds = root.getAttributeNS(SLUICE, 'escapedIds') === 'true';
    this.copy = workingCopy(root, (id) => (this.escapesIds ? unescapeId(id) : id));
    mendDiagrams(this.copy);
  }

  /** What bpmn-js is to import. */
  get importable(): string {
    return new XMLSerializer().serializeToString(this.copy);
  }

  /**
   * Given bpmn-js's unformatted export straight after the import, returns a function from any later export to the text
   * to save. That is the file's own text for as long as nothing differs.
   */
  track(firstExport: string): (laterExport: string) => string {
    const before = this.parseExport(firstExport);
    const origins = [...pair(before, this.copy)].map(([element, copied]) => [element, originOf(copied)] as const);
    const untouched = printXml(this.document, this.text);

    return (laterExport) => {
      if (laterExport === firstExport) return this.text;
      const document = this.document.cloneNode(true) as Document;
      const elements = elementsOf(document.documentElement);
      const inFile = new Map(origins.map(([element, index]) => [element, index ? elements[Number(index)] : undefined]));
      const after = this.parseExport(laterExport);
      const patch = new Patch(pair(after, before), inFile, (id) => (this.escapesIds ? id : unescapeId(id)));
      patch.apply(after, document.documentElement);
      const text = printXml(document, this.text);
      return text === untouched ? this.text : text;
    };
  }

  private parseExport(xml: string): Element {
    // bpmn-js writes tabs and returns as they are, which a parser would turn into other white space.
    const root = parseXml(xml.replace(NOT_XML, '').replaceAll('\t', '&#9;').replaceAll('\r', '&#13;')).documentElement;
    // A file that does without them would get them only where it is edited.
    if (flowListsOf(this.copy).length === 0) flowListsOf(root).forEach((element) => element.remove());
    return root;
  }
}
