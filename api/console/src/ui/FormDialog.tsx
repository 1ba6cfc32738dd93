import { Button, Group, Modal, type ModalProps, Stack } from '@mantine/core';
import { type FormEvent, type ReactNode, useEffect, useState } from 'react';
import { useCommon } from './messages';
import { Failure } from './states';
import { useAction } from './useAction';

export interface FormDialogProps<Result> {
  title: string;
  /** The button's label; by default, Save. */
  submit?: string;
  danger?: boolean;
  disabled?: boolean;
  size?: ModalProps['size'];
  /** If it throws, the dialog shows why and keeps what was typed. Otherwise it closes. */
  onSubmit: () => Promise<Result>;
  /** What to tell on success. */
  done?: string | ((result: Result) => string);
  onClose: () => void;
  children?: ReactNode;
}

/** Mantine returns the focus only for a dialog that stays mounted. */
function useFocusReturn() {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  useEffect(() => () => opener?.focus(), [opener]);
}

/** A dialog that is open while it is mounted: `{isOpen && <FormDialog … />}`. Give its first field `data-autofocus`. */
export function FormDialog<Result>({
  title,
  submit,
  danger,
  disabled,
  size,
  onSubmit,
  done,
  onClose,
  children,
}: FormDialogProps<Result>) {
  const common = useCommon();
  const action = useAction(onSubmit, { done, showsError: true });
  useFocusReturn();

  function send(event: FormEvent) {
    event.preventDefault();
    event.stopPropagation();
    action.mutate(undefined, { onSuccess: () => onClose() });
  }

  return (
    <Modal opened title={title} size={size} onClose={onClose} closeOnClickOutside={false}>
      <Stack component="form" onSubmit={send} gap="sm">
        {children}
        {action.error && <Failure error={action.error} />}
        <Group justify="flex-end" gap="xs" mt="xs">
          <Button variant="default" onClick={onClose}>
            {common.cancel}
          </Button>
          <Button type="submit" color={danger ? 'red' : undefined} disabled={disabled} loading={action.isPending}>
            {submit ?? common.save}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
