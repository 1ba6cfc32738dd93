import { Button, type ButtonProps } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';

/** A button with the dialog that it opens. */
export function DialogButton({ dialog, ...button }: ButtonProps & { dialog: (close: () => void) => ReactNode }) {
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <>
      <Button onClick={open} {...button} />
      {isOpen && dialog(close)}
    </>
  );
}
