import { ActionIcon, Autocomplete, Button, Stack } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import classes from './Forms.module.css';
import { useMessages } from './messages';
import { TypeInput, ValueInput } from './ValueInput';
import { blankDraft, type Draft, draftOf, isBlank, isEditable, nameProblem, type Variable } from './variables';

interface Props {
  drafts: Draft[];
  onChange: (drafts: Draft[]) => void;
  /** Offered by name. Choosing one fills in its type and its present value. */
  known?: Variable[];
  addLabel?: string;
}

/**
 * Rows of name, type and value.
 *
 *     const [drafts, setDrafts] = useState(variables.map(draftOf));
 *     const typed = readDrafts(drafts); // Null while a row has a problem.
 */
export function VariableEditor({ drafts, onChange, known = [], addLabel }: Props) {
  const t = useMessages();
  const offered = new Map(known.filter(isEditable).map((variable) => [variable.name, variable]));
  return (
    <Stack gap="xs" className={classes.editor}>
      {drafts.map((draft, index) => {
        const change = (next: Draft) => onChange(drafts.with(index, next));
        const problem = !isBlank(draft) && nameProblem(draft, drafts);
        function rename(name: string) {
          const variable = offered.get(name);
          const isUntouched =
            !draft.text || draft.text === draftOf(offered.get(draft.name) ?? { name, value: '' }).text;
          change(variable && isUntouched ? draftOf(variable) : { ...draft, name });
        }
        return (
          <div key={index} role="group" aria-label={t.variable(String(index + 1))} className={classes.row}>
            <Autocomplete
              aria-label={t.name}
              placeholder={t.name}
              data={[...offered.keys()]}
              limit={50}
              value={draft.name}
              onChange={rename}
              error={problem && t.problems[problem]}
              autoFocus={isBlank(draft)}
              comboboxProps={{ withinPortal: false, floatingStrategy: 'fixed', keepMounted: false }}
            />
            <TypeInput draft={draft} onChange={change} />
            <ValueInput draft={draft} onChange={change} className={classes.value} />
            <ActionIcon
              variant="subtle"
              color="gray"
              size={36}
              aria-label={t.removeVariable(draft.name)}
              onClick={() => onChange(drafts.toSpliced(index, 1))}
            >
              <IconX size={16} />
            </ActionIcon>
          </div>
        );
      })}
      <Button
        variant="subtle"
        size="compact-sm"
        fw={500}
        leftSection={<IconPlus size={15} />}
        style={{ alignSelf: 'start' }}
        onClick={() => onChange([...drafts, { ...blankDraft }])}
      >
        {addLabel ?? t.addVariable}
      </Button>
    </Stack>
  );
}
