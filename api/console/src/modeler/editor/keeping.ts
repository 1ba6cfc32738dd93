import { ORIGIN_MARK } from '../file/workingCopy';
import { clearObsolete, placedFields } from '../properties/sheet';
import { changeOf } from './change';
import { type Drawn, isA, type Part, partOf, partsAt, plainAttributesOf } from './model';
import type { Bpmn } from './services';

/** What bpmn-js would forget, and how it is kept. */

const BEFORE_DEFAULT = 2000;
const AFTER_DEFAULT = 500;

function copyGeneric(bpmn: Bpmn, source: Part, parent: Part): Part {
  const attributes = Object.fromEntries(plainAttributesOf(source));
  const copy = bpmn.get('moddle').createAny(source.$type, source.$descriptor.ns.uri, attributes);
  copy.$parent = parent;
  const children = partsAt(source, '$children').map((child) => copyGeneric(bpmn, child, copy));
  copy.set('$body', source.get('$body'));
  copy.set('$children', children);
  return copy;
}

/** Vendors' attributes and elements go with an element that is pasted or changes its type, as far as they apply. */
function keepExtensions(bpmn: Bpmn) {
  const events = bpmn.get('eventBus');
  events.on(
    'moddleCopy.canCopyProperties',
    BEFORE_DEFAULT,
    ({ sourceElement, targetElement }: { sourceElement: Part; targetElement: Part }) => {
      for (const [name, value] of plainAttributesOf(sourceElement)) targetElement.set(name, value);
    },
  );
  events.on(
    'moddleCopy.canCopyProperty',
    BEFORE_DEFAULT,
    ({ parent, property, propertyName }: { parent: Part; property?: Partial<Part>; propertyName: string }) => {
      if (propertyName === 'loopDataInputRef') return property;
      return property?.$descriptor?.isGeneric ? copyGeneric(bpmn, property as Part, parent) : undefined;
    },
  );
  events.on(
    'commandStack.shape.replace.postExecute',
    AFTER_DEFAULT,
    ({ context: { oldShape, newShape } }: { context: { oldShape: Drawn; newShape: Drawn } }) => {
      const own = placedFields(partOf(oldShape)).filter(({ part }) => part === partOf(oldShape));
      const carried = own.map(({ field }) => ({ field, part: partOf(newShape) }));
      clearObsolete(carried, partOf(newShape), changeOf(bpmn, newShape));
    },
  );
}

/** An element that changes its type is still the same one in the file. */
function keepIdentity(bpmn: Bpmn) {
  bpmn
    .get('eventBus')
    .on(
      'commandStack.shape.replace.preExecute',
      BEFORE_DEFAULT,
      ({ context }: { context: { oldShape: Drawn; newData: Drawn } }) => {
        const [before, after] = [partOf(context.oldShape), partOf(context.newData)];
        after.set(ORIGIN_MARK, before.get(ORIGIN_MARK));
        if (!isA(before, 'Activity') || !isA(after, 'Activity')) return;
        // Copies of these would have new ids, which the data associations do not know.
        after.set('ioSpecification', before.get('ioSpecification'));
        after.set('properties', [...partsAt(before, 'properties')]);
      },
    );
}

/** References that mean something to the engine although the file declares no such element. */
const LOOSE_REFERENCES = new Map([
  ['bpmn:errorRef', 'bpmn:Error'],
  ['bpmn:escalationRef', 'bpmn:Escalation'],
  ['bpmn:loopDataInputRef', 'bpmn:Property'],
]);

function keepLooseReferences(bpmn: Bpmn) {
  interface Warning {
    element?: Part;
    property?: string;
    value?: string;
  }
  bpmn.get('eventBus').on('import.parse.complete', ({ warnings = [] }: { warnings?: Warning[] }) => {
    for (const { element, property = '', value } of warnings) {
      const type = LOOSE_REFERENCES.get(property);
      if (type) element?.set(property, bpmn.get('moddle').create(type, { id: value }));
    }
  });
}

export const keepers = [keepExtensions, keepIdentity, keepLooseReferences];
