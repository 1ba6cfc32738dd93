import { Badge, Loader } from '@mantine/core';
import { useMessages } from './messages';

/** Says that the figures on the page are not final. */
export function Counting({ answer }: { answer: { complete: boolean } | undefined }) {
  const { counting } = useMessages();
  if (answer?.complete !== false) return null;
  return (
    <Badge color="gray" role="status" leftSection={<Loader size={10} color="gray" />} data-counting>
      {counting}
    </Badge>
  );
}
