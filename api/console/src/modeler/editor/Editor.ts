import Modeler from 'bpmn-js/lib/Modeler';
import { escapeId } from '../../diagram/ids';
import type { Language } from '../../shell/i18n';
import { ModelFile } from '../file/ModelFile';
import { changeOf } from './change';
import { keepers } from './keeping';
import { leniencies, lenientModule } from './leniency';
import { type Change, type Drawn, isA, type Part, partAt, partOf, partsAt, textAt } from './model';
import { addToPalette } from './presets';
import type { Bpmn } from './services';
import { translate, typeName } from './translate';

const COMPOSITE = 'sluice.composite';
/** Clear of the palette. */
const MARGIN = { left: 130, other: 40 };

const contentsOf = (diagram: Part): Part[] => partsAt(partAt(diagram, 'plane'), 'planeElement');

/** One open model: bpmn-js on a canvas, and the file that it changes. */
export class Editor {
  readonly bpmn: Bpmn;
  /** Grows with each change of the model or the selection. */
  revision = 0;
  /** How many parts of the file bpmn-js cannot show. They are saved all the same. */
  hiddenParts = 0;
  diagram?: Part;

  private language: Language = 'en';
  /** The text that undoing all comes back to. */
  private unedited = '';
  private toText = (xml: string) => xml;
  private readonly listeners = new Set<() => void>();
  private lastTyping?: object;

  constructor(container: HTMLElement) {
    const translateNow = (english: string, values?: Record<string, string>) =>
      translate(this.language, english, values);
    this.bpmn = new Modeler({
      container,
      additionalModules: [{ translate: ['value', translateNow] }, lenientModule],
      bpmnRenderer: { defaultFillColor: 'var(--bio-surface)', defaultStrokeColor: 'var(--bio-text)' },
    });
    for (const install of [...keepers, ...leniencies]) install(this.bpmn);
    addToPalette(this.bpmn, ({ type }) => translateNow(`Create ${typeName('en', type).toLowerCase()}`));
    this.bpmn.get('commandStack').register(COMPOSITE, { preExecute: (context) => (context as { run(): void }).run() });
    this.bpmn.on('commandStack.changed', () => void (this.lastTyping = undefined));
    this.bpmn.on(['commandStack.changed', 'selection.changed', 'root.set'], () => this.announce());
  }

  /** Shows the diagram that has the most in it. Throws if the text is not BPMN with a diagram. */
  async load(text: string) {
    this.unedited = text;
    const file = new ModelFile(text);
    const { warnings } = await this.bpmn.importXML(file.importable);
    this.hiddenParts = (warnings as { error?: unknown }[]).filter(({ error }) => error).length;
    const [largest] = this.diagrams.sort((first, second) => contentsOf(second).length - contentsOf(first).length);
    if (largest) await this.show(largest);
    this.toText = file.track(await this.exported());
  }

  /** The file as it is now. */
  async save(): Promise<string> {
    // bpmn-js does not undo all of its bookkeeping.
    return this.bpmn.get('commandStack').canUndo() ? this.toText(await this.exported()) : this.unedited;
  }

  /** Those of collapsed sub-processes are left out: they open from their shape. */
  get diagrams(): Part[] {
    const all = partsAt(this.bpmn.getDefinitions() as Part, 'diagrams');
    const tops = all.filter((diagram) =>
      isA(partAt(partAt(diagram, 'plane'), 'bpmnElement'), 'Process', 'Collaboration'),
    );
    const filled = tops.filter((diagram) => diagram === this.diagram || contentsOf(diagram).length > 0);
    return filled.length > 0 ? filled : tops;
  }

  /** Ends what can be undone. */
  async show(diagram: Part) {
    this.unedited = await this.save();
    this.diagram = diagram;
    await this.bpmn.open(diagram);
    this.fit();
    this.announce();
  }

  /** The one selected element, or with none, the root. Undefined while several are selected. */
  get selected(): Drawn | undefined {
    const [first, second] = this.bpmn.get('selection').get() as Drawn[];
    return second ? undefined : ((first?.labelTarget as Drawn | undefined) ?? first ?? this.root);
  }

  get root(): Drawn {
    return this.bpmn.get('canvas').getRootElement() as Drawn;
  }

  /** Without labels and roots. */
  get elements(): Drawn[] {
    return this.bpmn
      .get('elementRegistry')
      .filter((element) => Boolean(element.parent) && !element.labelTarget) as Drawn[];
  }

  /** By the id in the file. A process is found as its pool. */
  find(id: string): Drawn | undefined {
    const known = escapeId(id);
    const isPool = (element: Drawn) => textAt(partAt(partOf(element), 'processRef'), 'id') === known;
    return (this.bpmn.get('elementRegistry').get(known) as Drawn | undefined) ?? this.elements.find(isPool);
  }

  /** Selects the element and brings it into view, also from another diagram. */
  async reveal(id: string) {
    const shows = (drawing: Part) => textAt(partAt(drawing, 'bpmnElement'), 'id') === escapeId(id);
    const other = this.find(id) ? undefined : this.diagrams.find((diagram) => contentsOf(diagram).some(shows));
    if (other && other !== this.diagram) await this.show(other);
    const element = this.find(id);
    if (element?.parent) this.bpmn.get('canvas').scrollToElement(element, MARGIN.left);
    this.bpmn.get('selection').select(element?.parent ? element : null);
  }

  /** One step of undo. It replaces the step before if that had the same `typing`, so that a word is one step. */
  edit(element: Drawn, apply: (change: Change) => void, typing?: object) {
    const stack = this.bpmn.get('commandStack');
    if (typing && typing === this.lastTyping) stack.undo();
    stack.execute(COMPOSITE, { run: () => apply(changeOf(this.bpmn, element)) });
    this.lastTyping = typing;
  }

  /** Shows all, but never larger than life. */
  fit() {
    const canvas = this.bpmn.get('canvas');
    canvas.resized();
    const { inner, outer } = canvas.viewbox();
    const room = { width: outer.width - MARGIN.left - MARGIN.other, height: outer.height - 2 * MARGIN.other };
    const scale = Math.min(1, room.width / inner.width, room.height / inner.height);
    if (!(scale > 0)) return;
    const [width, height] = [outer.width / scale, outer.height / scale];
    canvas.viewbox({ x: inner.x - MARGIN.left / scale, y: inner.y - (height - inner.height) / 2, width, height });
  }

  setLanguage(language: Language) {
    this.language = language;
    this.bpmn.get('eventBus').fire('i18n.changed');
  }

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  private announce() {
    this.revision += 1;
    this.listeners.forEach((listener) => listener());
  }

  private async exported(): Promise<string> {
    return (await this.bpmn.saveXML({ preamble: false })).xml ?? '';
  }
}
