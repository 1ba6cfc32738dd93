import { isA } from '../../editor/model';
import { attribute, type Binding } from '../bindings';
import { choice, code, type Group, never, reads, text, where } from '../fields';
import { asNumber, member } from '../json';
import { onReject } from '../references';
import { flowOptions } from './general';
import { executor, ofType, processOf } from './shared';

const approvers = attribute('sluice:approvers');
const mode = attribute('sluice:approval');
const isApproval = reads(approvers);
const isPlainUserTask = where(ofType('UserTask'), (task) => !reads(executor)(task));

const calendar = text(['Working calendar', '工作日历'], 'sluice:calendar', {
  hint: ['Counts working time only', '仅计算工作时间'],
});

const join = attribute('sluice:join');

/** Each policy refuses the members of the others, so a change of type starts afresh. */
const joinType: Binding = {
  read: (gateway) => member(join, 'type').read(gateway).toUpperCase().replace('ALL', ''),
  write(gateway, type, change) {
    const first = type === 'MIN' ? { count: 1 } : { duration: 'PT4H' };
    join.write(gateway, type ? JSON.stringify({ type, ...first }) : '', change);
  },
};

const terminateWhen = attribute('sluice:terminateWhen');
const suspendWhen = attribute('sluice:suspendWhen');

export const approvalGroups: Group[] = [
  {
    title: ['Approval', '审批'],
    scope: isPlainUserTask,
    fields: [
      text(['Approvers', '审批人'], approvers, {
        lines: 1,
        hint: ['Such as ann, ${owner}, group(safety), manager()', '如 ann, ${owner}, group(safety), manager()'],
      }),
      choice(
        ['Approved when', '审批方式'],
        mode,
        {
          '': ['All approve', '会签（全部同意）'],
          any: ['One approves', '或签（一人同意）'],
          sequence: ['All approve, in turn', '顺序审批'],
          vote: ['A vote passes', '投票'],
        },
        { when: isApproval, implied: 'all' },
      ),
      text(['Quorum', '通过票数'], 'sluice:quorum', { when: reads(mode, 'vote'), example: '60%' }),
      code(['Weights', '权重'], 'sluice:weights', { when: reads(mode, 'vote'), example: '{"ann": 3}' }),
      text(['If that is nobody', '无人可审批时转给'], 'sluice:fallback', { when: isApproval }),
      choice(['On rejection', '驳回后'], onReject, (task) => ({
        ...flowOptions(task),
        '': ['The instance ends', '结束实例'],
      })),
      code(['Completion counts as rejection when', '视为驳回的条件'], 'sluice:rejectWhen', { example: '${!approved}' }),
    ],
  },
  {
    title: ['SLA', '时限（SLA）'],
    scope: isPlainUserTask,
    fields: [
      code(['Time allowed', '处理时限'], 'sluice:sla', {
        hint: ['A duration such as PT4H, a date or an expression', '时长（如 PT4H）、日期或表达式'],
      }),
      code(['Levels', '分级动作'], 'sluice:slaLevels', {
        lines: 2,
        example: '[{"at": "50%", "action": "remind"}]',
        hint: [
          'By default: remind at 50%, escalate at 100%, alert at 200%',
          '默认：50% 时提醒，100% 时升级，200% 时告警',
        ],
      }),
      calendar,
    ],
  },
  {
    title: ['Join', '汇聚'],
    scope: where(ofType('ParallelGateway')),
    open: true,
    fields: [
      choice(['Goes on', '继续条件'], joinType, {
        '': ['When all paths have arrived', '全部分支到达'],
        MIN: ['When some have arrived', '部分分支到达'],
        TIMEOUT: ['At the latest after a time', '超时后继续'],
      }),
      text(['Paths needed', '所需分支数'], member(join, 'count', asNumber), { when: reads(joinType) }),
      code(['Duration', '时长'], member(join, 'duration'), { when: reads(joinType, 'TIMEOUT') }),
      text(['Hours', '小时'], member(join, 'hours', asNumber), { when: never }),
      text(['Minutes', '分钟'], member(join, 'minutes', asNumber), { when: never }),
      text(['Seconds', '秒'], member(join, 'seconds', asNumber), { when: never }),
      { ...calendar, when: reads(joinType, 'TIMEOUT') },
    ],
  },
  {
    title: ['Approvals', '审批设置'],
    scope: processOf,
    fields: [
      choice(['The starter may withdraw', '发起人可撤回'], 'sluice:withdraw', {
        '': ['Until the open steps are answered', '当前步骤无人处理时'],
        untouched: ['Until anybody answers', '尚无任何人处理时'],
        never: ['Never', '不可撤回'],
      }),
      code(['URL to call on termination', '终止回调地址'], 'sluice:endCallback'),
      calendar,
    ],
  },
];

export const arrivalGroup: Group = {
  title: ['Terminate or suspend on arrival', '到达时终止或挂起'],
  scope: where((node) => isA(node, 'FlowNode') && !isA(node, 'StartEvent', 'BoundaryEvent')),
  fields: [
    code(['Terminate when', '终止条件'], terminateWhen),
    code(['Suspend when', '挂起条件'], suspendWhen),
    text(['Reason', '原因'], 'sluice:reason', {
      when: (node) => reads(terminateWhen)(node) || reads(suspendWhen)(node),
    }),
    text(['Resume on the message', '收到此消息后恢复'], 'sluice:resumeOn', { when: reads(suspendWhen) }),
  ],
};
