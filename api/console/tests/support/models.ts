import { expect } from '@playwright/test';
import type { Sluice } from './sluice';
import { escapeXml } from './views';

/** A file with one process, and no coordinates. Each of `flows` is a path such as `start > a > end`. */
export function model(key: string, name: string, nodes: string, ...flows: string[]) {
  const lines = flows.flatMap((path) => {
    const ids = path.split(' > ');
    return ids.slice(1).map((target, place) => `<sequenceFlow sourceRef="${ids[place]}" targetRef="${target}"/>`);
  });
  return `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:flowable="http://flowable.org/bpmn"
      xmlns:sluice="urn:sluice:bpmn" targetNamespace="urn:test">
    <process id="${key}" name="${escapeXml(name)}">
      <startEvent id="start"/>${nodes}<endEvent id="end"/>${lines.join('\n')}
    </process></definitions>`;
}

/** Somebody checks an order by `due`. Booking it then fails for good unless it has an `account`. */
export const orderModel = (name = 'Order to cash', taskName = 'Check the order') =>
  model(
    'order',
    name,
    `<userTask id="check" name="${escapeXml(taskName)}" flowable:assignee="ann" flowable:dueDate="\${due}"/>
    <serviceTask id="book" name="Book" flowable:async="true" flowable:expression="\${account}">
      <extensionElements><flowable:failedJobRetryTimeCycle>R1/PT1M</flowable:failedJobRetryTimeCycle></extensionElements>
    </serviceTask>`,
    'start > check > book > end',
  );

export const statusOf = async (sluice: Sluice, id: string) =>
  (await sluice.get<{ status: string }>(`/api/v1/instances/${id}`)).status;

export async function completeTask(sluice: Sluice, instanceId: string) {
  const tasks = '/process-api/runtime/tasks';
  const { data } = await sluice.get<{ data: { id: string }[] }>(`${tasks}?processInstanceId=${instanceId}`);
  await sluice.post(`${tasks}/${data[0]!.id}`, { action: 'complete' });
}

/** Starts an order, and takes it as far as its fate. */
export async function placeOrder(
  sluice: Sluice,
  businessKey: string,
  fate: 'waiting' | 'overdue' | 'failed' | 'completed',
  values: Record<string, unknown> = {},
) {
  const due = fate === 'overdue' ? '2001-01-01T00:00:00Z' : 'P2D';
  const account = fate === 'failed' ? {} : { account: 4711 };
  const id = await sluice.startInstance('order', { due, ...account, ...values }, { businessKey });
  if (fate === 'failed' || fate === 'completed') {
    await completeTask(sluice, id);
    await expect.poll(() => statusOf(sluice, id)).not.toBe('RUNNING');
  }
  return id;
}
