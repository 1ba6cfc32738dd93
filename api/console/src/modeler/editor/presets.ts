import type { Shape } from 'bpmn-js/lib/model/Types';
import type { Words } from '../words';
import { type Drawn, isA, partOf } from './model';
import type { Bpmn } from './services';

/** A kind of node that can be added in one step. */
export interface Preset {
  type: string;
  /** By default, the name of the type. */
  label?: Words;
  /** A class of bpmn-js's icon font, without `bpmn-icon-`. */
  icon: string;
  event?: string;
  attributes?: Record<string, string>;
  inPalette?: boolean;
}

export const presets: Preset[] = [
  { type: 'StartEvent', icon: 'start-event-none' },
  { type: 'UserTask', icon: 'user-task', inPalette: true },
  { type: 'UserTask', icon: 'user', label: ['Approval', '审批'], attributes: { 'sluice:approvers': 'manager()' } },
  { type: 'ServiceTask', icon: 'service-task', inPalette: true },
  {
    type: 'ServiceTask',
    icon: 'service',
    label: ['Long-running step', '长时运行步骤'],
    attributes: { 'sluice:executor': 'http', 'sluice:asyncCallback': 'true' },
  },
  { type: 'ScriptTask', icon: 'script-task', inPalette: true, attributes: { scriptFormat: 'javascript' } },
  { type: 'CallActivity', icon: 'call-activity' },
  { type: 'SubProcess', icon: 'subprocess-collapsed' },
  { type: 'ExclusiveGateway', icon: 'gateway-xor' },
  { type: 'ParallelGateway', icon: 'gateway-parallel', inPalette: true },
  {
    type: 'IntermediateCatchEvent',
    icon: 'intermediate-event-catch-timer',
    event: 'Timer',
    label: ['Timer', '定时器'],
  },
  {
    type: 'IntermediateCatchEvent',
    icon: 'intermediate-event-catch-message',
    event: 'Message',
    label: ['Wait for a message', '等待消息'],
  },
  { type: 'EndEvent', icon: 'end-event-none' },
  {
    type: 'BoundaryEvent',
    icon: 'intermediate-event-catch-timer',
    event: 'Timer',
    label: ['On a timeout', '超时边界事件'],
  },
  {
    type: 'BoundaryEvent',
    icon: 'intermediate-event-catch-error',
    event: 'Error',
    label: ['On an error', '错误边界事件'],
  },
];

const isRoot = (element: Drawn): boolean => !element.parent;

/** Whether the preset can follow the element, be attached to it or, for the root, be put on it. */
export function fits({ type }: Preset, element: Drawn): boolean {
  const part = partOf(element);
  if (isRoot(element)) return type !== 'BoundaryEvent' && !isA(part, 'Collaboration');
  if (type === 'BoundaryEvent') return isA(part, 'Activity');
  return type !== 'StartEvent' && isA(part, 'FlowNode') && !isA(part, 'EndEvent');
}

function shapeOf(bpmn: Bpmn, { type, event, attributes = {} }: Preset): Shape {
  const eventDefinitionType = event && `bpmn:${event}EventDefinition`;
  const shape = bpmn.get('elementFactory').createShape({ type: `bpmn:${type}`, eventDefinitionType });
  for (const [name, value] of Object.entries(attributes)) partOf(shape).set(name, value);
  return shape;
}

const LEFT_MARGIN = 200;
const ROW_HEIGHT = 120;
const BOUNDARY_PITCH = 40;

export function addPreset(bpmn: Bpmn, preset: Preset, element: Drawn): Shape {
  const shape = shapeOf(bpmn, preset);
  const at = element as Shape;
  if (isRoot(element)) {
    const bottom = Math.max(0, ...(at.children as Shape[]).map((each) => each.y + each.height || 0));
    return bpmn.get('modeling').createShape(shape, { x: LEFT_MARGIN, y: bottom + ROW_HEIGHT }, at);
  }
  if (preset.type !== 'BoundaryEvent') return bpmn.get('autoPlace').append(at, shape) as Shape;
  const corner = { x: at.x + at.width - BOUNDARY_PITCH * (at.attachers.length + 0.5), y: at.y + at.height };
  return bpmn.get('modeling').createShape(shape, corner, at, { attach: true });
}

export function addToPalette(bpmn: Bpmn, titleOf: (preset: Preset) => string) {
  const entryOf = (preset: Preset) => {
    const start = (event: Event) => bpmn.get('create').start(event, shapeOf(bpmn, preset));
    const group = preset.type.endsWith('Gateway') ? 'gateway' : 'activity';
    return {
      group,
      className: `bpmn-icon-${preset.icon}`,
      title: titleOf(preset),
      action: { dragstart: start, click: start },
    };
  };
  const entries = presets.filter((preset) => preset.inPalette);
  const AFTER_DEFAULT = 500;
  bpmn.get('palette').registerProvider(AFTER_DEFAULT, {
    getPaletteEntries: () => Object.fromEntries(entries.map((preset) => [`create.${preset.icon}`, entryOf(preset)])),
  });
}
