import { isA, type Part, partAt, textAt } from '../../editor/model';
import type { Words } from '../../words';
import { anyOf, attribute, type Binding, body, boolean, hasAttribute, hasChild, oneOf } from '../bindings';
import { choice, code, type Field, flag, type Group, list, NONE, type Options, reads, text, where } from '../fields';
import { child, extension, inner } from '../paths';
import { looseReference } from '../references';
import { COMPLETION } from './calls';
import {
  CONDITION,
  DELEGATE,
  executor,
  EXPRESSION,
  expressionIn,
  injectedFields,
  JAVA_CLASS,
  LANGUAGE,
  ofType,
  processOf,
  SCRIPT,
  scriptLanguages,
} from './shared';

const MULTI_INSTANCE = 'MultiInstanceLoopCharacteristics';
const STANDARD_LOOP = 'StandardLoopCharacteristics';
const loopOf = (activity: Part) => partAt(activity, 'loopCharacteristics');
const inLoop = (binding: Binding): Binding => ({
  read(activity) {
    const loop = loopOf(activity);
    return loop ? binding.read(loop) : '';
  },
  write(activity, value, change) {
    const loop = loopOf(activity);
    if (loop) binding.write(loop, value, change);
  },
});

const repetition: Binding = {
  read(activity) {
    const loop = loopOf(activity);
    if (!isA(loop, MULTI_INSTANCE)) return loop ? 'loop' : '';
    return textAt(loop, 'isSequential') === 'true' ? 'sequential' : 'parallel';
  },
  write(activity, value, change) {
    const type = value === 'loop' ? STANDARD_LOOP : MULTI_INSTANCE;
    const old = loopOf(activity);
    const loop = old && isA(old, type) ? old : change.create(`bpmn:${type}`, activity);
    if (type === MULTI_INSTANCE) change.set(loop, { isSequential: value === 'sequential' });
    change.set(activity, { loopCharacteristics: value ? loop : undefined });
  },
};

const only = (when: Field['when'], fields: Field[]): Field[] => fields.map((field) => ({ ...field, when }));

const collection = anyOf(attribute('flowable:collection'), looseReference('loopDataInputRef', 'Property'));
const element = anyOf(attribute('flowable:elementVariable'), attribute('name', [child('inputDataItem', 'DataInput')]));

const loops: Field[] = [
  choice(['Repeats', '重复方式'], repetition, {
    '': NONE,
    parallel: ['Multi-instance, in parallel', '并行多实例'],
    sequential: ['Multi-instance, in turn', '顺序多实例'],
    loop: ['While a condition holds', '条件循环'],
  }),
  ...only(reads(repetition, 'parallel', 'sequential'), [
    code(['Collection', '集合'], inLoop(collection), { example: '${items}' }),
    code(['Variable for each element', '元素变量'], inLoop(element)),
    code(['Variable for its index', '索引变量'], inLoop(attribute('flowable:elementIndexVariable')), {
      example: 'loopCounter',
    }),
    code(['Or a number of rounds', '或指定次数'], inLoop(expressionIn('loopCardinality'))),
    code(COMPLETION, inLoop(expressionIn('completionCondition')), {
      lines: 1,
      example: '${nrOfCompletedInstances > 1}',
    }),
  ]),
  ...only(reads(repetition, 'loop'), [
    code(CONDITION, inLoop(expressionIn('loopCondition')), { lines: 1 }),
    text(['Most rounds', '最多次数'], inLoop(attribute('loopMaximum')), {
      fault: (value) => (/^\d*$/.test(value) ? undefined : ['Expected a whole number', '请输入整数']),
    }),
    flag(['Test before the first round', '首轮之前也判断'], inLoop(boolean('testBefore'))),
  ]),
];

const script = [inner('flowable:script')];
const listenerRuns = oneOf({
  class: hasAttribute('class'),
  expression: hasAttribute('expression'),
  delegate: hasAttribute('delegateExpression'),
  script: hasChild(script),
});
const listenerValue = (label: Words, name: string, kind: string) =>
  code(label, attribute(name, [], { keep: true }), { when: reads(listenerRuns, kind), lines: 1 });

const listeners = (label: Words, type: string, events: Options, when: Field['when']): Field =>
  list(label, {
    when,
    path: extension(type),
    add: ['Add a listener', '添加监听器'],
    initial: { event: Object.keys(events)[0] ?? '', expression: '' },
    summary: (item) =>
      ['event', 'class', 'expression', 'delegateExpression']
        .map((name) => textAt(item, name))
        .filter(Boolean)
        .join(': '),
    fields: [
      choice(['Event', '事件'], 'event', events),
      choice(['Runs', '执行'], listenerRuns, {
        expression: EXPRESSION,
        script: SCRIPT,
        class: JAVA_CLASS,
        delegate: DELEGATE,
      }),
      listenerValue(EXPRESSION, 'expression', 'expression'),
      listenerValue(JAVA_CLASS, 'class', 'class'),
      listenerValue(DELEGATE, 'delegateExpression', 'delegate'),
      ...only(reads(listenerRuns, 'script'), [
        text(LANGUAGE, anyOf(attribute('language', script), attribute('scriptFormat', script)), {
          suggestions: scriptLanguages,
          example: 'juel',
        }),
        code(SCRIPT, attribute('$body', script, { keep: true }), { lines: 3 }),
      ]),
      injectedFields([inner('flowable:field')], reads(listenerRuns, 'class', 'delegate')),
    ],
  });

const EXECUTION_LISTENERS: Words = ['Execution listeners', '执行监听器'];
const LISTENERS: Words = ['Listeners', '监听器'];
const runsAsJob = anyOf(attribute('flowable:async'), attribute('flowable:asyncBefore'));

export const runningGroups: Group[] = [
  { title: ['Repetition', '多实例与循环'], scope: where(ofType('Activity')), fields: loops },
  {
    title: ['Jobs and retries', '异步与重试'],
    scope: where(ofType('FlowNode')),
    fields: [
      flag(['Start as a job (async)', '异步执行'], runsAsJob),
      flag(['Leave as a job', '异步离开'], anyOf(attribute('flowable:asyncLeave'), attribute('flowable:asyncAfter'))),
      flag(['One job of the instance at a time', '同一实例的作业互斥'], 'flowable:exclusive', {
        when: reads(runsAsJob, 'true'),
        fallback: (node) => !reads(executor)(node) && !reads(attribute('flowable:topic'))(node),
      }),
      code(['Retry cycle', '重试周期'], body(extension('flowable:failedJobRetryTimeCycle')), {
        hint: ['R5/PT1M is five attempts, a minute apart', 'R5/PT1M 表示共尝试 5 次，间隔 1 分钟'],
      }),
      text(['Job category', '作业分类'], body(extension('flowable:jobCategory'))),
      flag(['Wait for a trigger afterwards', '执行后等待触发'], 'flowable:triggerable', {
        when: ofType('ServiceTask'),
      }),
      code(['Skip when', '跳过条件'], 'flowable:skipExpression', {
        when: ofType('UserTask', 'ServiceTask', 'ScriptTask', 'ReceiveTask'),
      }),
      list(['Failures that become BPMN errors', '转为 BPMN 错误的异常'], {
        when: ofType('ServiceTask', 'ScriptTask', 'CallActivity'),
        path: extension('flowable:mapException'),
        add: ['Add a mapping', '添加映射'],
        summary: (item) => textAt(item, 'errorCode'),
        fields: [
          code(['Error code', '错误码'], 'errorCode'),
          code(['Exception class', '异常类'], body([]), { hint: ['None means any', '留空表示任意'] }),
          flag(['Also its subclasses', '包含其子类'], 'includeChildExceptions'),
        ],
      }),
    ],
  },
  {
    title: LISTENERS,
    scope: (part) => (isA(part, 'FlowNode') ? part : processOf(part)),
    fields: [
      listeners(
        EXECUTION_LISTENERS,
        'flowable:executionListener',
        { start: ['Start', '开始'], end: ['End', '结束'] },
        undefined,
      ),
      listeners(
        ['Task listeners', '任务监听器'],
        'flowable:taskListener',
        {
          create: ['Creation', '创建'],
          assignment: ['Assignment', '分配'],
          complete: ['Completion', '完成'],
          delete: ['Deletion', '删除'],
          all: ['All', '全部'],
        },
        ofType('UserTask'),
      ),
    ],
  },
  {
    title: LISTENERS,
    scope: where(ofType('SequenceFlow')),
    fields: [listeners(EXECUTION_LISTENERS, 'flowable:executionListener', { take: ['Taken', '经过'] }, undefined)],
  },
];
