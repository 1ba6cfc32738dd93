import { Badge } from '@mantine/core';
import { IconAlertTriangleFilled, IconClock } from '@tabler/icons-react';
import { DefinitionDiagram } from '../diagram/DefinitionDiagram';
import type { Mark } from '../diagram/Diagram';
import { Pin, Pins } from '../diagram/Pin';
import { instancesHref } from '../instances/links';
import { path } from '../shell/http';
import { useApi } from '../shell/queries';
import { useMay } from '../shell/session';
import { useFormat } from '../ui/format';
import { Panel } from '../ui/Panel';
import { useMessages } from './messages';

export interface NodeCounts {
  id: string;
  running: number;
  failed: number;
}

function Figures({
  definitionId,
  id,
  running,
  failed,
  duration,
}: NodeCounts & { definitionId: string; duration?: number }) {
  const messages = useMessages();
  const format = useFormat();
  const href = (state: string) => instancesHref({ processDefinitionId: definitionId, nodeId: id, state });
  return (
    <>
      <Pins edge="top">
        {running > 0 && (
          <Pin color="blue" label={messages.runningHere(format.number(running))} href={href('running')}>
            {format.number(running)}
          </Pin>
        )}
        {failed > 0 && (
          <Pin color="red" label={messages.failedHere(format.number(failed))} href={href('failed')}>
            <IconAlertTriangleFilled size={10} />
            {format.number(failed)}
          </Pin>
        )}
      </Pins>
      {duration !== undefined && (
        <Pins edge="bottom">
          <Pin label={messages.typically(format.duration(duration))}>
            <IconClock size={10} />
            {format.duration(duration)}
          </Pin>
        </Pins>
      )}
    </>
  );
}

/** The diagram, with how many instances are at each node and how long it usually takes. */
export function NodeFigures({ definitionId, nodes }: { definitionId: string; nodes: NodeCounts[] }) {
  const { diagram, legend } = useMessages();
  const isOperator = useMay('operator');
  const timed = useApi<{ nodes: { id: string; milliseconds: number }[] }>(
    path`/api/v1/definitions/${definitionId}/durations`,
    undefined,
    { enabled: isOperator },
  );
  const durations = new Map(timed.data?.nodes.map(({ id, milliseconds }) => [id, milliseconds]));
  const counts = new Map(nodes.map((node) => [node.id, node]));

  function markOf(id: string): [string, Mark] {
    const node = counts.get(id) ?? { id, running: 0, failed: 0 };
    const color = node.failed > 0 ? 'red' : node.running > 0 ? 'blue' : undefined;
    return [id, { color, overlay: <Figures {...node} definitionId={definitionId} duration={durations.get(id)} /> }];
  }

  const key = isOperator && (
    <>
      <Badge color="blue">{legend.running}</Badge>
      <Badge color="red" leftSection={<IconAlertTriangleFilled size={10} />}>
        {legend.failed}
      </Badge>
      <Badge color="gray" leftSection={<IconClock size={11} />}>
        {legend.duration}
      </Badge>
    </>
  );
  return (
    <Panel flush title={diagram} actions={key}>
      <DefinitionDiagram
        definitionId={definitionId}
        marks={new Map([...counts.keys(), ...durations.keys()].map(markOf))}
        h="max(320px, 52dvh)"
      />
    </Panel>
  );
}
