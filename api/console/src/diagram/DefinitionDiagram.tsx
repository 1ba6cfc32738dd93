import { Box } from '@mantine/core';
import { useEffect } from 'react';
import { path } from '../shell/http';
import { useApi } from '../shell/queries';
import { Loaded } from '../ui/Loaded';
import { Diagram, type DiagramProps } from './Diagram';
import { loadViewer } from './useDrawing';

/** The diagram of a deployed definition. */
export function DefinitionDiagram({
  definitionId,
  h,
  ...diagram
}: { definitionId: string } & Omit<DiagramProps, 'xml'>) {
  const query = useApi<{ xml: string }>(path`/api/v1/definitions/${definitionId}/diagram`, undefined, { live: false });
  // Diagram asks again, and reports a failure.
  useEffect(() => void loadViewer().catch(() => undefined), []);
  return (
    <Box h={h}>
      <Loaded query={query}>{({ xml }) => <Diagram xml={xml} h="100%" {...diagram} />}</Loaded>
    </Box>
  );
}
