import {
  type Icon,
  IconAlertTriangle,
  IconCheck,
  IconHourglass,
  IconMinus,
  IconPlayerPause,
  IconPlayerPlay,
  IconPoint,
  IconUser,
  IconX,
} from '@tabler/icons-react';

const icons: Record<string, Icon | undefined> = {
  INIT: IconPoint,
  RUNNING: IconPlayerPlay,
  WAITING_USER: IconUser,
  WAITING_CALLBACK: IconHourglass,
  SUSPENDED: IconPlayerPause,
  ERROR: IconAlertTriangle,
  REJECTED: IconX,
  SUCCESS: IconCheck,
};

/** Tells statuses apart without their colour. */
export function StatusIcon({ status, size = 12 }: { status: string; size?: number }) {
  const Icon = icons[status] ?? IconMinus;
  return <Icon size={size} stroke={size < 16 ? 2.75 : 2} aria-hidden />;
}
