import { IconAlertCircleFilled, IconAlertTriangleFilled } from '@tabler/icons-react';
import { useMessages } from '../messages';

export function FindingIcon({ isProblem }: { isProblem: boolean }) {
  const t = useMessages();
  const Icon = isProblem ? IconAlertCircleFilled : IconAlertTriangleFilled;
  return (
    <Icon
      size={15}
      role="img"
      aria-label={isProblem ? t.problem : t.warning}
      color={`var(--mantine-color-${isProblem ? 'red' : 'yellow'}-text)`}
      style={{ flex: 'none', marginTop: 2 }}
    />
  );
}
