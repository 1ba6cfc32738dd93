import { Badge, Button, Group, Text, UnstyledButton } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import { useCommon } from '../../ui/messages';
import { useErrorText } from '../../ui/states';
import type { Verdict } from '../api';
import type { Editor } from '../editor/Editor';
import { partOf } from '../editor/model';
import { useMessages } from '../messages';
import { titleOf } from '../properties/references';
import { FindingIcon } from './FindingIcon';
import { findingsOf, type Graded } from './findings';
import classes from './FindingsBar.module.css';
import { Marks } from './Marks';

function Summary({ verdict: { data, error, refetch } }: { verdict: UseQueryResult<Verdict> }) {
  const t = useMessages();
  const common = useCommon();
  const errorText = useErrorText();
  if (error) {
    return (
      <>
        <Text c="red">{t.notChecked(errorText(error))}</Text>
        <Button variant="default" size="compact-xs" onClick={() => void refetch()}>
          {common.tryAgain}
        </Button>
      </>
    );
  }
  if (!data) return <Text c="dimmed">{t.checking}</Text>;
  return (
    <>
      {data.problems.length > 0 ? (
        <Badge color="red">{t.problems(data.problems.length)}</Badge>
      ) : (
        <Badge color="green" leftSection={<IconCheck size={13} />}>
          {t.ready}
        </Badge>
      )}
      {data.warnings.length > 0 && <Badge color="yellow">{t.warnings(data.warnings.length)}</Badge>}
    </>
  );
}

function Row({ editor, finding: { id, line, message, isProblem } }: { editor: Editor | undefined; finding: Graded }) {
  const t = useMessages();
  const element = id ? editor?.find(id) : undefined;
  return (
    <UnstyledButton className={classes.row} onClick={() => id && void editor?.reveal(id)}>
      <FindingIcon isProblem={isProblem} />
      {id && <span className={classes.element}>{element ? titleOf(partOf(element)) : id}</span>}
      <span className={classes.message}>{message}</span>
      {line && <span className={classes.line}>{t.line(line)}</span>}
    </UnstyledButton>
  );
}

/** What the server says about the model, as a list and as marks on the diagram. */
export function FindingsBar({ editor, verdict }: { editor: Editor | undefined; verdict: UseQueryResult<Verdict> }) {
  const t = useMessages();
  return (
    <section className={classes.bar} aria-label={t.check}>
      <Group gap="xs" px="sm" mih={36} role="status">
        <Summary verdict={verdict} />
        {editor && editor.hiddenParts > 0 && (
          <Text size="xs" c="dimmed" ml="auto">
            {t.hiddenParts(editor.hiddenParts)}
          </Text>
        )}
      </Group>
      <div className={classes.list}>
        {findingsOf(verdict.data).map((finding, index) => (
          <Row key={index} editor={editor} finding={finding} />
        ))}
      </div>
      {editor && <Marks editor={editor} verdict={verdict.data} />}
    </section>
  );
}
