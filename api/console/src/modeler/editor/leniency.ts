import type BpmnFactory from 'bpmn-js/lib/features/modeling/BpmnFactory';
import DataInputAssociationBehavior from 'bpmn-js/lib/features/modeling/behavior/DataInputAssociationBehavior';
import type EventBus from 'diagram-js/lib/core/EventBus';
import { changeOf } from './change';
import { type Drawn, isA, type Part, partAt, partOf, partsAt, textAt } from './model';
import type { Bpmn } from './services';

/** bpmn-js tidies a model as it is edited. These stop it from removing what another tool has put there. */

const BEFORE_DEFAULT = 2000;

/** bpmn-js drops the condition of a flow from an event whenever it is reconnected, but the engine evaluates it. */
function keepConditions(bpmn: Bpmn) {
  type Event = { context: { connection: Drawn; oldConditionExpression?: Part } };
  bpmn.get('eventBus').on('commandStack.connection.reconnect.postExecute', ({ context }: Event) => {
    const { connection, oldConditionExpression: conditionExpression } = context;
    if (!conditionExpression || !isA(partAt(partOf(connection), 'sourceRef'), 'Event', 'ComplexGateway')) return;
    changeOf(bpmn, connection).set(partOf(connection), { conditionExpression });
  });
}

/** bpmn-js deletes the flows of a moved shape that it would not have drawn, even if the move changes no parent. */
function keepFlowsOnMove(bpmn: Bpmn) {
  type Event = { context: { shapes: Drawn[]; parents: unknown[]; closure: object } };
  const events = bpmn.get('eventBus');
  events.on('commandStack.elements.move.preExecute', ({ context }: Event) => {
    context.parents = context.shapes.map((shape) => shape.parent);
  });
  events.on('commandStack.elements.move.postExecuted', BEFORE_DEFAULT, ({ context }: Event) => {
    const stayed = context.shapes.every((shape, index) => shape.parent === context.parents[index]);
    if (stayed) context.closure = { ...context.closure, allConnections: {} };
  });
}

/** bpmn-js takes a moved node out of each lane that it does not stand on, also one that is not drawn. */
function keepUndrawnLanes(bpmn: Bpmn) {
  const isDrawn = (lane: Part) => bpmn.get('elementRegistry').get(textAt(lane, 'id')) !== undefined;
  type Event = { context: { flowNodeShapes: Drawn[]; laneShapes: Drawn[] } };
  bpmn.get('eventBus').on('commandStack.lane.updateRefs.preExecute', ({ context }: Event) => {
    if (context.laneShapes.length > 0) return;
    context.flowNodeShapes = context.flowNodeShapes.filter(
      (node) => !node.parent || partsAt(partOf(node), 'lanes').every(isDrawn),
    );
  });
}

function feedsOwnInput(connection: Drawn): boolean {
  const input = partAt(partOf(connection), 'targetRef');
  if (!input || input.get('name') === '__targetRef_placeholder') return false;
  if (!connection.target) return true;
  const node = partOf(connection.target as Drawn);
  const declared = [node, partAt(node, 'ioSpecification')].flatMap((holder) => partsAt(holder, 'dataInputs'));
  return [node, ...declared, ...partsAt(node, 'properties')].includes(input);
}

/** bpmn-js points each data input association that moves at a placeholder, even if it names a real input. */
function keepDataInputs(events: EventBus, factory: BpmnFactory) {
  type Event = { context: { connection: Drawn } };
  const on = (name: string, priority: number, listener: (event: Event) => void) =>
    events.on(name, priority, (event: Event) => void (feedsOwnInput(event.context.connection) || listener(event)));
  return new DataInputAssociationBehavior({ on } as EventBus, factory);
}

export const lenientModule = { dataInputAssociationBehavior: ['factory', ['eventBus', 'bpmnFactory', keepDataInputs]] };

export const leniencies = [keepConditions, keepFlowsOnMove, keepUndrawnLanes];
