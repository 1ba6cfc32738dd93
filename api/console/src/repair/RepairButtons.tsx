import { Button, type ButtonProps, Menu } from '@mantine/core';
import { IconArrowBackUp, IconChevronDown, IconPlayerSkipForward, IconRefresh } from '@tabler/icons-react';
import type { Action } from './api';
import { useMessages } from './messages';

export const icons = { retry: IconRefresh, 'force-pass': IconPlayerSkipForward, rewind: IconArrowBackUp };

interface Props extends Pick<ButtonProps, 'size' | 'variant'> {
  /** Of the button for the usual repair, a retry. */
  label?: string;
  /** Those in the menu beside it. */
  others?: Action[];
  /** The caller holds the dialog, since a row of a live table may go while someone is typing. */
  onChoose: (action: Action) => void;
}

export function RepairButtons({ label, others = ['force-pass', 'rewind'], onChoose, ...look }: Props) {
  const t = useMessages();
  return (
    <Button.Group display="inline-flex">
      <Button {...look} leftSection={<IconRefresh size={15} />} onClick={() => onChoose('retry')}>
        {label ?? t.verbs.retry}
      </Button>
      {others.length > 0 && (
        <Menu position="bottom-end">
          <Menu.Target>
            <Button {...look} px={7} ml={look.variant ? 0 : 1} aria-label={t.moreRepairs}>
              <IconChevronDown size={15} />
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            {others.map((other) => {
              const Icon = icons[other];
              return (
                <Menu.Item key={other} leftSection={<Icon size={16} />} onClick={() => onChoose(other)}>
                  {t.verbs[other]}
                </Menu.Item>
              );
            })}
          </Menu.Dropdown>
        </Menu>
      )}
    </Button.Group>
  );
}
