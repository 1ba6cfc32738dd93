import { Alert, Badge, Group, Paper, ScrollArea, Stack, Text } from '@mantine/core';
import { IconAlertCircle, IconCircleCheck } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { Diagram, type Marks } from '../diagram/Diagram';
import { Pin, Pins } from '../diagram/Pin';
import { api, withParams } from '../shell/http';
import { FormDialog } from '../ui/FormDialog';
import { Loaded } from '../ui/Loaded';
import { useMessages } from './messages';

interface Finding {
  /** The file within an archive. */
  entry: string | null;
  line: number | null;
  id: string | null;
  message: string;
}

interface Verdict {
  processes: string[];
  problems: Finding[];
  warnings: Finding[];
}

type Numbered = Finding & { number: number; color: string; kind: string };

async function inspect(file: File) {
  const [{ files }, sheet] = await Promise.all([
    api.post<{ files: [Verdict] }>(withParams('/api/v1/checks', { name: file.name }), file),
    // An archive, or a file that is no XML, has findings but no picture.
    api.post<{ xml: string }>('/api/v1/diagrams', file).catch(() => undefined),
  ]);
  return { ...files[0], xml: sheet?.xml };
}

function deploy(file: File) {
  const form = new FormData();
  form.set('file', file);
  return api.post('/process-api/repository/deployments', form);
}

function marksFor(findings: Numbered[]): Marks {
  return new Map(
    findings.map(({ id }) => {
      const own = findings.filter((finding) => finding.id === id);
      const pins = own.map(({ number, color, kind, message }) => (
        <Pin key={number} color={color} label={`${kind} ${number}: ${message}`}>
          {number}
        </Pin>
      ));
      return [id ?? '', { color: own[0]?.color, overlay: <Pins edge="top">{pins}</Pins> }];
    }),
  );
}

function Findings({ processes, problems, warnings, xml }: Verdict & { xml?: string }) {
  const messages = useMessages();
  const [pointed, setPointed] = useState<string>();
  const findings = [
    ...problems.map((finding) => ({ ...finding, color: 'red', kind: messages.problem })),
    ...warnings.map((finding) => ({ ...finding, color: 'yellow', kind: messages.warning })),
  ].map((finding, index) => ({ ...finding, number: index + 1 }));

  return (
    <>
      {problems.length > 0 ? (
        <Alert color="red" py="xs" icon={<IconAlertCircle />} title={messages.problems(problems.length)} />
      ) : (
        <Alert color="green" py="xs" icon={<IconCircleCheck />} title={messages.sound(processes.join(', '))} />
      )}
      {xml && (
        <Paper withBorder style={{ overflow: 'clip' }}>
          <Diagram xml={xml} marks={marksFor(findings)} selected={pointed} h="38dvh" />
        </Paper>
      )}
      <ScrollArea.Autosize mah="24dvh" viewportProps={{ tabIndex: findings.length > 0 ? 0 : undefined }}>
        <Stack component="ul" gap={6} m={0} p={0}>
          {findings.map(({ number, color, kind, entry, line, id, message }) => (
            <Group
              key={number}
              component="li"
              gap="xs"
              wrap="nowrap"
              align="start"
              onPointerEnter={() => setPointed(id ?? undefined)}
            >
              <Badge color={color} miw="max-content">
                {kind} {number}
              </Badge>
              <Text style={{ overflowWrap: 'anywhere' }}>
                {message}
                <Text span c="dimmed">
                  {[' ', entry, id, line && messages.line(line)].filter(Boolean).join(' · ')}
                </Text>
              </Text>
            </Group>
          ))}
        </Stack>
      </ScrollArea.Autosize>
    </>
  );
}

/** Checks a file, shows what is wrong where, and deploys it if nothing is. */
export function DeployDialog({ file, onClose }: { file: File; onClose: () => void }) {
  const messages = useMessages();
  const query = useQuery({
    queryKey: ['dropped', useId()],
    queryFn: () => inspect(file),
    staleTime: Infinity,
    gcTime: 0,
  });
  return (
    <FormDialog
      title={messages.dropped(file.name)}
      size="62rem"
      submit={messages.deploy}
      disabled={query.data?.problems.length !== 0}
      onSubmit={() => deploy(file)}
      done={messages.deployedFile(file.name)}
      onClose={onClose}
    >
      <Loaded query={query}>{(verdict) => <Findings {...verdict} />}</Loaded>
    </FormDialog>
  );
}
