import { BPMN, BPMN_DI, DC, elementsOf, idOf } from './xml';

const CONTAINER = /^(subProcess|transaction|adHocSubProcess)$/;
const POOL_PADDING = { left: 60, other: 25 };

/** The drawings on one plane, by what they show. */
type Drawings = Map<Element | undefined, Element>;

function boxOf(shape: Element | undefined) {
  const bounds = shape?.querySelector(':scope > Bounds');
  const [x = 0, y = 0, width = 0, height = 0] = ['x', 'y', 'width', 'height'].map((name) =>
    Number(bounds?.getAttribute(name)),
  );
  return bounds ? [{ x, y, right: x + width, bottom: y + height }] : [];
}

const boxesIn = (container: Element, drawings: Drawings) =>
  [...container.children].flatMap((node) => boxOf(drawings.get(node)));

function append(parent: Element, uri: string, name: string, attributes: Record<string, string | number>): Element {
  const element = parent.appendChild(parent.ownerDocument.createElementNS(uri, name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

function markExpanded(drawings: Drawings) {
  for (const [subject, shape] of drawings) {
    const [box] = boxOf(shape);
    if (!box || !subject || !CONTAINER.test(subject.localName)) continue;
    const inside = boxesIn(subject, drawings).some(
      ({ x, y }) => x > box.x && x < box.right && y > box.y && y < box.bottom,
    );
    if (inside) shape.setAttribute('isExpanded', 'true');
  }
}

/** bpmn-js cannot edit the nodes of a collaboration that stand in no pool. */
function ensurePool(process: Element, collaboration: Element, plane: Element, drawings: Drawings) {
  const pools = [...collaboration.children].filter((pool) => pool.getAttribute('processRef') === process.id);
  const boxes = boxesIn(process, drawings);
  if (boxes.length === 0 || pools.some((pool) => drawings.has(pool))) return;
  const pool =
    pools[0] ?? append(collaboration, BPMN, 'bpmn:participant', { id: `${process.id}_pool`, processRef: process.id });
  const x = Math.min(...boxes.map((box) => box.x)) - POOL_PADDING.left;
  const y = Math.min(...boxes.map((box) => box.y)) - POOL_PADDING.other;
  const width = Math.max(...boxes.map((box) => box.right)) + POOL_PADDING.other - x;
  const height = Math.max(...boxes.map((box) => box.bottom)) + POOL_PADDING.other - y;
  const shape = append(plane, BPMN_DI, 'bpmndi:BPMNShape', {
    id: `${pool.id}_shape`,
    bpmnElement: pool.id,
    isHorizontal: 'true',
  });
  append(shape, DC, 'dc:Bounds', { x, y, width, height });
}

/** Says outright in a working copy what some modelers leave to be guessed. */
export function mendDiagrams(root: Element) {
  const byId = new Map(elementsOf(root).flatMap((element) => (idOf(element) ? [[idOf(element), element]] : [])));
  const subjectOf = (drawing: Element) => byId.get(drawing.getAttribute('bpmnElement'));
  const processes = [...root.getElementsByTagNameNS(BPMN, 'process')];

  for (const plane of root.getElementsByTagNameNS(BPMN_DI, 'BPMNPlane')) {
    const drawings: Drawings = new Map([...plane.children].map((drawing) => [subjectOf(drawing), drawing]));
    const drawn = processes.filter((process) => boxesIn(process, drawings).length > 0);
    const top = root.getElementsByTagNameNS(BPMN, 'collaboration')[0] ?? drawn[0];
    if (top && (subjectOf(plane) ?? root) === root) plane.setAttribute('bpmnElement', top.id);
    markExpanded(drawings);
    const subject = subjectOf(plane);
    if (subject?.localName === 'collaboration')
      drawn.forEach((process) => ensurePool(process, subject, plane, drawings));
  }
}
