import { defineMessages } from '../shell/i18n';

export const useMessages = defineMessages({
  en: {
    title: 'Overview',
    hints: {
      running: 'Started and not yet ended',
      waiting: 'With an open task for a person',
      failed: 'Stopped at a dead letter',
      overdue: 'With a task past its due date',
    },
    period: 'Period',
    periods: { hour: 'Last hour', day: '24 hours', week: '7 days' },
    throughput: 'Throughput',
    backlog: 'Job backlog',
    started: 'Started',
    ended: 'Ended',
    jobs: 'Jobs due',
    deadLetters: 'Dead letters',
    peak: (name: string, most: string) => `${name}: at most ${most}`,
    byDefinition: 'By definition',
    deploy: 'Deploy a model',
  },
  zh: {
    title: '总览',
    hints: {
      running: '已启动且尚未结束',
      waiting: '有待办的人工任务',
      failed: '停在死信作业上',
      overdue: '有任务已过截止时间',
    },
    period: '时间范围',
    periods: { hour: '近 1 小时', day: '24 小时', week: '7 天' },
    throughput: '吞吐量',
    backlog: '作业积压',
    started: '已启动',
    ended: '已结束',
    jobs: '待执行作业',
    deadLetters: '死信',
    peak: (name, most) => `${name}：最高 ${most}`,
    byDefinition: '按流程定义',
    deploy: '部署模型',
  },
});
