import { ActionIcon, Kbd, Popover, Table } from '@mantine/core';
import { IconKeyboard } from '@tabler/icons-react';
import { useMessages } from './messages';
import { useWords, type Words } from './words';

const shortcuts: [string, Words][] = [
  ['A', ['Add the next step', '添加下一步']],
  ['E', ['Edit the label', '编辑标签']],
  ['R', ['Change the type', '更改类型']],
  ['← ↑ → ↓', ['Move the selection', '移动所选元素']],
  ['Delete', ['Delete the selection', '删除所选元素']],
  ['Ctrl F', ['Find an element', '查找元素']],
  ['Ctrl C, V', ['Copy, paste', '复制、粘贴']],
  ['Ctrl Z, Y', ['Undo, redo', '撤销、重做']],
  ['Ctrl S', ['Download', '下载']],
];

export function KeyHelp() {
  const t = useMessages();
  const say = useWords();
  return (
    <Popover position="bottom-end" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <ActionIcon variant="default" size={30} aria-label={t.keys}>
          <IconKeyboard size={16} />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown p="xs">
        <Table withRowBorders={false} verticalSpacing={3} horizontalSpacing={6}>
          <Table.Tbody>
            {shortcuts.map(([keys, action]) => (
              <Table.Tr key={keys}>
                <Table.Td>{say(action)}</Table.Td>
                <Table.Td ta="right">
                  <Kbd>{keys}</Kbd>
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Popover.Dropdown>
    </Popover>
  );
}
