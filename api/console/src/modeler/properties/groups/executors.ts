import { isA, type Part } from '../../editor/model';
import type { Words } from '../../words';
import { body } from '../bindings';
import { choice, code, flag, type Group, reads, text, where } from '../fields';
import { asLines, asNumber, asObject, member, parseObject } from '../json';
import { extension } from '../paths';
import { COMMAND, LISTED_COMMAND } from './services';
import { executor, LANGUAGE, ofType } from './shared';

const config = body(extension('sluice:config'));
const resources = member(config, 'resources', asObject);
const isStep = reads(executor);
const runsOn = (...executors: string[]) => reads(executor, ...executors);
const isReadable = (task: Part): boolean => parseObject(config.read(task)) !== undefined;

const number = (label: Words, name: string, example?: string, whole = config) =>
  text(label, member(whole, name, asNumber), { example });

const configField = code(['All settings, as JSON', '全部配置（JSON）'], config, { lines: 3 });

export const executorGroups: Group[] = [
  {
    title: ['Local application', '本地应用'],
    scope: where(ofType('UserTask')),
    fields: [
      choice(['Before the task', '任务开始前'], executor, {
        '': ['Nothing', '无'],
        localApp: ['An application runs on the workstation', '在工作站上运行本地应用'],
      }),
    ],
  },
  {
    title: ['Executor', '执行器'],
    scope: where(isStep, (task) => !isA(task, 'UserTask')),
    open: true,
    fields: [
      choice(['Done by', '执行方式'], executor, {
        http: ['A service', 'HTTP 服务'],
        command: ['A program on the server', '服务器上的程序'],
        slurm: ['A Slurm job', 'Slurm 作业'],
        report: ['The report writer', '报告生成'],
      }),
      code(['URL', 'URL'], member(config, 'url'), { when: runsOn('http'), example: 'http://solver:9000/jobs' }),
      code(['URL to cancel it', '取消地址'], member(config, 'cancelUrl'), { when: runsOn('http') }),
      code(COMMAND, member(config, 'command'), { when: runsOn('command', 'slurm'), hint: LISTED_COMMAND }),
      code(['Arguments', '参数'], member(config, 'args', asLines), {
        when: runsOn('command', 'slurm'),
        lines: 1,
        hint: ['One on each line', '每行一个'],
      }),
      { ...number(['Timeout in seconds', '超时（秒）'], 'timeoutSeconds'), when: runsOn('http', 'command') },
      text(['Title', '标题'], member(config, 'title'), { when: runsOn('report') }),
      choice(
        LANGUAGE,
        member(config, 'language'),
        { '': ["As the model's names", '按模型名称判断'], en: 'English', zh: '中文' },
        { when: runsOn('report') },
      ),
      text(['File name', '文件名'], member(config, 'fileName'), { when: runsOn('report'), example: 'report.docx' }),
      flag(['Wait for a callback', '等待回调'], 'sluice:asyncCallback', { when: runsOn('http', 'command') }),
      choice(
        ['Starts', '启动方式'],
        'sluice:executeMode',
        {
          '': ['Automatically', '自动'],
          MANUAL: ['When a person confirms', '人工确认后'],
        },
        { implied: 'AUTO' },
      ),
    ],
  },
  {
    title: ['Slurm resources', 'Slurm 资源'],
    scope: where(runsOn('slurm'), isReadable),
    fields: [
      text(['Partition', '分区'], member(resources, 'partition')),
      number(['Nodes', '节点数'], 'nodes', '1', resources),
      number(['Tasks', '任务数'], 'ntasks', '1', resources),
      number(['CPUs for each task', '每任务 CPU 数'], 'cpusPerTask', '1', resources),
      number(['Memory', '内存'], 'mem', '4G', resources),
      number(['Time limit', '时限'], 'time', '2:30:00', resources),
      text(['Generic resources', '通用资源（gres）'], member(resources, 'gres'), { example: 'gpu:1' }),
    ],
  },
  {
    title: ['Inputs, deadlines and retries', '输入、时限与重试'],
    scope: where(isStep, isReadable),
    fields: [
      code(['Files to take from earlier steps', '取自前序步骤的文件'], member(config, 'inputPattern'), {
        hint: ['A regular expression, such as .*\\.inp', '正则表达式，如 .*\\.inp'],
      }),
      number(['Deadline in seconds', '时限（秒）'], 'deadlineSeconds'),
      number(['Longest silence in seconds', '最长无响应时间（秒）'], 'silenceSeconds'),
      code(['Retry on these failures', '遇到以下失败时重试'], member(config, 'retryOn', asLines), {
        lines: 1,
        hint: ['One regular expression on each line', '每行一个正则表达式'],
      }),
      number(['Number of retries', '重试次数'], 'retryCount', '1'),
      number(['Pause before a retry, in seconds', '重试间隔（秒）'], 'retryPauseSeconds', '0'),
    ],
  },
  {
    title: ['Step configuration', '步骤配置'],
    scope: where((task) => isStep(task) || (isA(task, 'UserTask') && reads(config)(task))),
    fields: [configField],
  },
];
