import { Anchor, Badge, Box, Paper, Tooltip } from '@mantine/core';
import { useEffect, useRef } from 'react';
import { Link } from 'wouter';
import { path } from '../shell/http';
import { Page } from '../ui/Page';
import { Failure, Loading } from '../ui/states';
import type { Definition } from './api';
import { CanvasTools } from './CanvasTools';
import type { Draft } from './drafts';
import { useEditor } from './editor/useEditor';
import { FileActions } from './actions/FileActions';
import { useVerdict } from './findings/findings';
import { FindingsBar } from './findings/FindingsBar';
import { useMessages } from './messages';
import { PropertiesPanel } from './panel/PropertiesPanel';
import { useAutosave } from './useDrafts';
import './canvas.css';
import classes from './Workbench.module.css';

interface Props {
  opened: Draft;
  /** The one that the model began as. */
  definition?: Definition;
  /** The stored draft is no longer what the editor shows. */
  onReplaced: () => void;
}

function DraftBadge({ isKept }: { isKept: boolean }) {
  const t = useMessages();
  return (
    <Tooltip label={isKept ? t.draftHint : t.notKeptHint} multiline maw={280}>
      <Badge color={isKept ? 'yellow' : 'red'} tabIndex={0}>
        {isKept ? t.draft : t.notKept}
      </Badge>
    </Tooltip>
  );
}

export function Workbench({ opened, definition, onReplaced }: Props) {
  const t = useMessages();
  const container = useRef<HTMLDivElement>(null);
  const { editor, error } = useEditor(container, opened.text);
  const saved = useAutosave(editor, opened);
  const verdict = useVerdict(saved.text);
  // The first list of findings takes its room from the canvas.
  useEffect(() => editor?.fit(), [editor, verdict.isPending]);
  const fileName = opened.fileName || `${verdict.data?.processes[0] ?? 'model'}.bpmn20.xml`;

  return (
    <Page
      fill
      title={definition ? (definition.name ?? definition.key) : opened.fileName || t.newModel}
      badge={
        <>
          {definition && (
            <Anchor component={Link} href={path`/definitions/${definition.id}`}>
              {t.version(definition.version)}
            </Anchor>
          )}
          {saved.edited && <DraftBadge isKept={saved.isKept} />}
        </>
      }
      actions={
        <FileActions
          draft={{ ...opened, edited: saved.edited }}
          fileName={fileName}
          tenantId={definition?.tenantId ?? undefined}
          current={saved.current}
          onReplaced={onReplaced}
        />
      }
    >
      <Paper withBorder className={classes.bench}>
        <div className={classes.drawing}>
          <div className={classes.stage}>
            <div ref={container} className={`sluice-modeler ${classes.canvas}`} hidden={Boolean(error)} />
            {editor && <CanvasTools editor={editor} />}
            {!editor && <Box p="md">{error ? <Failure error={error} title={t.notShown} /> : <Loading />}</Box>}
          </div>
          <FindingsBar editor={editor} verdict={verdict} />
        </div>
        <aside className={classes.panel} aria-label={t.properties}>
          {editor && <PropertiesPanel editor={editor} verdict={verdict.data} />}
        </aside>
      </Paper>
    </Page>
  );
}
