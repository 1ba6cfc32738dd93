import type { Change, Part } from '../editor/model';
import type { Field, Group, ValueField } from './fields';
import { approvalGroups, arrivalGroup } from './groups/approvals';
import { callGroups } from './groups/calls';
import { eventGroups } from './groups/events';
import { executorGroups } from './groups/executors';
import { generalGroups } from './groups/general';
import { runningGroups } from './groups/running';
import { serviceGroups } from './groups/services';
import { assignmentGroup, userTaskGroups } from './groups/userTasks';
import { findAll, remove } from './paths';

/** In the panel's order. */
const groups: Group[] = [
  ...generalGroups,
  ...eventGroups,
  assignmentGroup,
  ...approvalGroups,
  ...userTaskGroups,
  ...serviceGroups,
  ...executorGroups,
  ...callGroups,
  ...runningGroups,
  arrivalGroup,
];

export const groupsOf = (element: Part): { group: Group; part: Part }[] =>
  groups.flatMap((group) => {
    const part = group.scope(element);
    return part ? [{ group, part }] : [];
  });

export const hasValue = (field: Field, part: Part): boolean =>
  field.kind === 'list' ? findAll(part, field.path).length > 0 : field.binding.read(part) !== '';

const applies = (field: Field, part: Part): boolean => field.when?.(part) ?? true;

export const shownFields = (fields: Field[], part: Part): Field[] =>
  fields.filter((field) => applies(field, part) || hasValue(field, part));

interface Placed {
  field: Field;
  part: Part;
}

const place = (fields: Field[], part: Part): Placed[] =>
  fields
    .filter((field) => applies(field, part))
    .flatMap((field) => [
      { field, part },
      ...(field.kind === 'list' ? findAll(part, field.path).flatMap((item) => place(field.fields, item)) : []),
    ]);

/** The fields that apply to the element, also those within its lists. */
export const placedFields = (element: Part): Placed[] =>
  groupsOf(element).flatMap(({ group, part }) => place(group.fields, part));

/** Clears the fields that applied `before` and no longer do, so that no value is left where nobody can see it. */
export function clearObsolete(before: Placed[], element: Part, change: Change) {
  const now = placedFields(element);
  for (const { field, part } of before) {
    if (!hasValue(field, part) || now.some((other) => other.field === field && other.part === part)) continue;
    if (field.kind !== 'list') field.binding.write(part, '', change);
    else for (const item of findAll(part, field.path)) remove(part, field.path, item, change);
  }
}

/** Only a choice clears what it makes obsolete: a text passes through many values while it is typed. */
export function writeField(element: Part, field: ValueField, part: Part, value: string, change: Change) {
  const before = field.kind === 'choice' ? placedFields(element) : [];
  field.binding.write(part, value, change);
  clearObsolete(before, element, change);
}
