import { defineMessages } from '../shell/i18n';

type Maybe = string | null | undefined;

/** Puts words around a text, if there is one. */
const around = (before: string, text: Maybe, after = '') => (text ? before + text + after : '');

/** What an instance is waiting for, in words. */
export const useSentences = defineMessages({
  en: {
    situation: 'Situation',
    finished: (time: string) => `It finished after ${time}.`,
    ended: (status: string, reason: Maybe) => `It has ended: ${status.toLowerCase()}${around(' (', reason, ')')}.`,
    suspended: (reason: Maybe) => `It is suspended${around(' (', reason, ')')}, and waits to be resumed.`,
    withdrawn: 'Its starter has withdrawn it, and may resubmit it.',
    failed: (node: string, message: Maybe) =>
      `“${node}” has failed and waits for a repair${around(': ', message) || '.'}`,
    retry: (node: string, time: Maybe, message: string) =>
      `“${node}” will be tried again${around(' at ', time)}: ${message}`,
    task: (node: string, who: Maybe, due: Maybe) =>
      `Waiting for ${who || 'someone'} to complete “${node}”${around(', due ', due)}.`,
    confirm: (node: string) => `Waiting for someone to confirm that “${node}” may run.`,
    result: (node: string, job: Maybe) => `Waiting for the result of “${node}”${around(' from Slurm job ', job)}.`,
    timer: (node: string, time: Maybe) => `Waiting at “${node}”${around(' until ', time)}.`,
    worker: (node: string, topic: Maybe) =>
      `Waiting for a worker${around(' on the topic “', topic, '”')} to do “${node}”.`,
    message: (node: string, name: Maybe) => `Waiting at “${node}” for the message “${name}”.`,
    signal: (node: string, name: Maybe) => `Waiting at “${node}” for the signal “${name}”.`,
    trigger: (node: string) => `Waiting at “${node}” to be triggered.`,
    called: (node: string) => `Waiting for the instance that “${node}” called.`,
    job: (node: string) => `“${node}” is queued or running.`,
    more: (count: number) => `And ${count} more.`,
  },
  zh: {
    situation: '当前状况',
    finished: (time) => `已完成，历时 ${time}。`,
    ended: (status, reason) => `已结束：${status}${around('（', reason, '）')}。`,
    suspended: (reason) => `已挂起${around('（', reason, '）')}，正在等待恢复。`,
    withdrawn: '发起人已撤回，正在等待重新提交。',
    failed: (node, message) => `“${node}”已失败，正在等待修复${around('：', message) || '。'}`,
    retry: (node, time, message) => `“${node}”将${around('于 ', time, ' ')}重试：${message}`,
    task: (node, who, due) => `正在等待${around(' ', who, ' ') || '人工'}完成“${node}”${around('，截止于 ', due)}。`,
    confirm: (node) => `正在等待人工确认后运行“${node}”。`,
    result: (node, job) => `正在等待“${node}”的结果${around('（Slurm 作业 ', job, '）')}。`,
    timer: (node, time) => `正在“${node}”等待${around('，直到 ', time)}。`,
    worker: (node, topic) => `正在等待${around('主题“', topic, '”的')}外部工作者执行“${node}”。`,
    message: (node, name) => `正在“${node}”等待消息“${name}”。`,
    signal: (node, name) => `正在“${node}”等待信号“${name}”。`,
    trigger: (node) => `正在“${node}”等待触发。`,
    called: (node) => `正在等待“${node}”调用的实例。`,
    job: (node) => `“${node}”正在排队或执行。`,
    more: (count) => `另有 ${count} 项。`,
  },
});
