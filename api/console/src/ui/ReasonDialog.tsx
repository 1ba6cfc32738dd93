import { Textarea } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { FormDialog, type FormDialogProps } from './FormDialog';
import { useCommon } from './messages';

interface Props<Result> extends Omit<FormDialogProps<Result>, 'onSubmit'> {
  onSubmit: (reason: string) => Promise<Result>;
  /** By default, Reason. */
  label?: string;
  optional?: boolean;
  /** What has been typed already. */
  initial?: string;
}

/** Asks for confirmation and for the reason that goes into the log. Its children say what will happen. */
export function ReasonDialog<Result>({ onSubmit, label, optional, initial = '', children, ...dialog }: Props<Result>) {
  const common = useCommon();
  const [reason, setReason] = useInputState(initial);
  return (
    <FormDialog {...dialog} onSubmit={() => onSubmit(reason.trim())}>
      {children}
      <Textarea
        label={label ?? common.reason}
        value={reason}
        onChange={setReason}
        required={!optional}
        rows={2}
        data-autofocus
      />
    </FormDialog>
  );
}
