// All that touches bpmn-js. It is large, so this file is loaded only when a diagram is shown.
import 'bpmn-js/dist/assets/diagram-js.css';

import type { Connection, Element, Shape } from 'bpmn-js/lib/model/Types';
import { is } from 'bpmn-js/lib/util/ModelUtil';
import Viewer from 'bpmn-js/lib/Viewer';
import type Canvas from 'diagram-js/lib/core/Canvas';
import type ElementRegistry from 'diagram-js/lib/core/ElementRegistry';
import type Overlays from 'diagram-js/lib/features/overlays/Overlays';
import { getConnectionMid } from 'diagram-js/lib/layout/LayoutUtil';
import moveCanvas from 'diagram-js/lib/navigation/movecanvas';
import { getBBox } from 'diagram-js/lib/util/Elements';
import { unescapeId } from './ids';

const margin = 24;
const zoomRange = { least: 0.1, fitted: 1.15, most: 4 };

export interface DrawnNode {
  id: string;
  name: string;
  /** A container is a node on which others are drawn. */
  kind: 'node' | 'container' | 'flow';
  /** Lies over a node and has its size, or is a point in the middle of a flow. */
  overlay: HTMLElement;
}

/** A diagram in a container. Its ids are the model's, decoded. */
export class Drawing {
  private readonly viewer: Viewer;
  private readonly canvas: Canvas;
  private readonly graphics = new Map<string, SVGElement>();
  /** In reading order. */
  readonly nodes: DrawnNode[] = [];

  constructor(container: HTMLElement) {
    const font = { fontFamily: getComputedStyle(container).fontFamily };
    this.viewer = new Viewer({
      container,
      additionalModules: [moveCanvas],
      bpmnRenderer: {
        defaultFillColor: 'var(--fill)',
        defaultStrokeColor: 'var(--line)',
        defaultLabelColor: 'var(--mantine-color-text)',
      },
      textRenderer: { defaultStyle: { ...font, fontSize: 13 }, externalStyle: { ...font, fontSize: 11 } },
    });
    this.canvas = this.viewer.get<Canvas>('canvas');
  }

  async show(xml: string) {
    await this.viewer.importXML(xml);
    const registry = this.viewer.get<ElementRegistry>('elementRegistry');
    const elements = (registry.getAll() as Element[]).filter((each) => each.parent && !each.labelTarget);
    for (const element of elements) this.graphics.set(unescapeId(element.id), registry.getGraphics(element));
    const nodes = elements.filter((each) => is(each, 'bpmn:FlowNode')) as Shape[];
    for (const node of nodes.sort((a, b) => a.x - b.x || a.y - b.y)) {
      const { style } = this.addOverlay(node, node.children.length > 0 ? 'container' : 'node', { left: 0, top: 0 });
      Object.assign(style, { width: `${node.width}px`, height: `${node.height}px` });
    }
    for (const flow of elements.filter((each) => is(each, 'bpmn:SequenceFlow')) as Connection[]) {
      const [middle, bounds] = [getConnectionMid(flow), getBBox(flow)];
      this.addOverlay(flow, 'flow', { left: middle.x - bounds.x, top: middle.y - bounds.y });
    }
    this.fit();
  }

  private addOverlay(element: Element, kind: DrawnNode['kind'], position: { left: number; top: number }) {
    const overlay = document.createElement('div');
    this.viewer.get<Overlays>('overlays').add(element, { html: overlay, position });
    const id = unescapeId(element.id);
    const { name } = element.businessObject as { name?: string };
    this.nodes.push({ id, name: name || id, kind, overlay });
    return overlay;
  }

  /** Gives each node and flow one of the theme's colours, or none. */
  paint(colorOf: (id: string) => string | undefined) {
    for (const [id, graphics] of this.graphics) {
      const color = colorOf(id);
      graphics.toggleAttribute('data-marked', Boolean(color));
      graphics.style.setProperty('--tone', color ? `var(--mantine-color-${color}-text)` : '');
      graphics.style.setProperty('--tint', color ? `var(--mantine-color-${color}-6)` : '');
    }
  }

  fit() {
    this.canvas.resized();
    const { inner, outer } = this.canvas.viewbox();
    const room = Math.min(outer.width / (inner.width + 2 * margin), outer.height / (inner.height + 2 * margin));
    if (!(room > 0)) return;
    const scale = Math.min(room, zoomRange.fitted);
    const [width, height] = [outer.width / scale, outer.height / scale];
    this.canvas.viewbox({
      x: inner.x + (inner.width - width) / 2,
      y: inner.y + (inner.height - height) / 2,
      width,
      height,
    });
  }

  /** Around a point of the container, or else its middle. */
  zoom(factor: number, around?: { x: number; y: number }) {
    const { width, height } = this.canvas.getSize();
    const scale = Math.min(zoomRange.most, Math.max(zoomRange.least, this.canvas.zoom() * factor));
    this.canvas.zoom(scale, around ?? { x: width / 2, y: height / 2 });
  }

  pan(dx: number, dy: number) {
    this.canvas.scroll({ dx, dy });
  }

  destroy() {
    this.viewer.destroy();
  }
}
