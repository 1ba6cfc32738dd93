import { Badge, type BadgeProps } from '@mantine/core';
import { type Language, useLanguage } from '../shell/i18n';

type Look = { color: string } & Record<Language, string>;

/** The statuses of instances, nodes and approvals. */
const looks: Record<string, Look | undefined> = {
  PENDING: { color: 'gray', en: 'Not started', zh: '未开始' },
  RUNNING: { color: 'blue', en: 'Running', zh: '运行中' },
  WAITING_USER: { color: 'yellow', en: 'Waiting for a person', zh: '等待人工' },
  WAITING_CALLBACK: { color: 'violet', en: 'Waiting for a callback', zh: '等待回调' },
  SUSPENDED: { color: 'orange', en: 'Suspended', zh: '已挂起' },
  ERROR: { color: 'red', en: 'Failed', zh: '失败' },
  FAILED: { color: 'red', en: 'Failed', zh: '失败' },
  SUCCESS: { color: 'green', en: 'Finished', zh: '已完成' },
  APPROVED: { color: 'green', en: 'Approved', zh: '已通过' },
  REJECTED: { color: 'red', en: 'Rejected', zh: '已拒绝' },
  COMPLETED: { color: 'green', en: 'Finished', zh: '已完成' },
  OVERDUE: { color: 'red', en: 'Overdue', zh: '已逾期' },
  ON_HOLD: { color: 'orange', en: 'On hold', zh: '已挂起' },
  SKIPPED: { color: 'gray', en: 'Skipped', zh: '已跳过' },
  TIMEOUT: { color: 'orange', en: 'Timed out', zh: '已超时' },
  CANCELLED: { color: 'gray', en: 'Cancelled', zh: '已取消' },
  WITHDRAWN: { color: 'gray', en: 'Withdrawn', zh: '已撤回' },
  TERMINATED: { color: 'gray', en: 'Terminated', zh: '已终止' },
};

export const statusColor = (status: string) => looks[status]?.color ?? 'gray';

export function useStatusName() {
  const language = useLanguage();
  return (status: string) => looks[status]?.[language] ?? status;
}

export function StatusBadge({ status, ...badge }: { status: string } & BadgeProps) {
  return (
    <Badge color={statusColor(status)} miw="max-content" {...badge}>
      {useStatusName()(status)}
    </Badge>
  );
}
