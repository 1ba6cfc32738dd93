import { isA, type Part, partAt, partsAt } from '../../editor/model';
import { anyOf, attribute, hasChild, oneOf } from '../bindings';
import { choice, code, type Field, flag, type Group, reads, text } from '../fields';
import { child, extension, find } from '../paths';
import { declared, reference, shownId, titleOf } from '../references';
import { CONDITION, expressionIn, formalExpression, NAME, TYPE } from './shared';

const definition = (sort: string) => (event: Part) =>
  isA(event, 'Event')
    ? partsAt(event, 'eventDefinitions').find((each) => isA(each, `${sort}EventDefinition`))
    : undefined;

const isCaught = (part: Part): boolean => isA(part.$parent, 'CatchEvent');

const timerForm = oneOf({
  timeDuration: hasChild(formalExpression('timeDuration')),
  timeDate: hasChild(formalExpression('timeDate')),
  timeCycle: hasChild(formalExpression('timeCycle')),
});

const timerValue = (form: string) => attribute('body', formalExpression(form), { keep: true });

const timer: Field[] = [
  choice(TYPE, timerForm, {
    timeDuration: ['After a duration', '经过一段时间'],
    timeDate: ['At a date', '到达指定时间'],
    timeCycle: ['Repeating', '周期重复'],
  }),
  code(['Duration', '时长'], timerValue('timeDuration'), {
    when: reads(timerForm, 'timeDuration'),
    hint: ['Such as PT15M, PT4H or P2D', '如 PT15M、PT4H 或 P2D'],
  }),
  code(['Date', '时间'], timerValue('timeDate'), {
    when: reads(timerForm, 'timeDate'),
    example: '2030-01-31T09:00:00',
  }),
  code(['Cycle', '周期'], timerValue('timeCycle'), {
    when: reads(timerForm, 'timeCycle'),
    hint: ['Such as R3/PT1H, or cron: 0 0 9 * * ?', '如 R3/PT1H，或 cron：0 0 9 * * ?'],
  }),
  code(['Until', '截止时间'], attribute('flowable:endDate', formalExpression('timeCycle')), {
    when: reads(timerForm, 'timeCycle'),
  }),
  text(['Time zone', '时区'], 'sluice:timeZone', {
    when: reads(timerForm, 'timeDate', 'timeCycle'),
    suggestions: () => Intl.supportedValuesOf('timeZone'),
  }),
];

const message = declared('Message', 'name');
const signal = declared('Signal', 'name');
const error = declared('Error', 'errorCode');
const escalation = declared('Escalation', 'escalationCode');

const ANY_CODE = ['When catching, none means any', '捕获时留空表示任意'] as const;

const siblingActivities = (compensation: Part): Part[] =>
  partsAt(compensation.$parent?.$parent, 'flowElements').filter((each) => isA(each, 'Activity'));

const group = (title: Group['title'], scope: Group['scope'], fields: Field[]): Group => ({
  title,
  scope,
  fields,
  open: true,
});

export const eventGroups: Group[] = [
  group(['Timer', '定时器'], definition('Timer'), timer),
  group(['Message', '消息'], definition('Message'), [
    text(['Message name', '消息名称'], anyOf(message.binding, attribute('flowable:messageExpression')), {
      suggestions: message.suggestions,
    }),
  ]),
  group(['Signal', '信号'], definition('Signal'), [
    text(['Signal name', '信号名称'], anyOf(signal.binding, attribute('flowable:signalExpression')), {
      suggestions: signal.suggestions,
    }),
    choice(
      ['Reach', '范围'],
      attribute('flowable:scope', [child('signalRef', 'Signal')]),
      { '': ['All instances', '所有实例'], processInstance: ['This instance', '当前实例'] },
      { implied: 'global', when: (part) => partAt(part, 'signalRef') !== undefined },
    ),
    flag(['Deliver as jobs', '异步投递'], 'flowable:async', { when: (part) => !isCaught(part) }),
  ]),
  group(['Error', '错误'], definition('Error'), [
    text(['Error code', '错误码'], anyOf(error.binding, attribute('flowable:errorCode')), {
      suggestions: error.suggestions,
      hint: ANY_CODE,
    }),
    code(['Variable for the code', '保存错误码的变量'], 'flowable:errorVariableName', { when: isCaught }),
  ]),
  group(['Escalation', '升级'], definition('Escalation'), [
    text(['Escalation code', '升级码'], escalation.binding, { suggestions: escalation.suggestions, hint: ANY_CODE }),
  ]),
  group(CONDITION, definition('Conditional'), [
    code(['Occurs when', '触发条件'], expressionIn('condition'), { lines: 2, example: '${stock < 10}' }),
  ]),
  group(['Link', '链接'], definition('Link'), [
    text(['Link name', '链接名称'], 'name', { hint: ['The same on both events', '两端事件须一致'] }),
  ]),
  group(['Compensation', '补偿'], (event) => (isA(event, 'ThrowEvent') ? definition('Compensate')(event) : undefined), [
    choice(['Activity to compensate', '要补偿的活动'], reference('activityRef', siblingActivities), (part) => ({
      '': ['All in this scope', '当前范围内的全部活动'],
      ...Object.fromEntries(siblingActivities(part).map((activity) => [shownId(activity), titleOf(activity)])),
    })),
  ]),
  group(['Termination', '终止'], definition('Terminate'), [
    flag(['End the whole instance and its callers', '终止整个实例及其调用方'], 'flowable:terminateAll'),
    flag(['End all rounds of the multi-instance', '终止多实例的所有轮次'], 'flowable:terminateMultiInstance'),
  ]),
  group(
    ['Watched variable', '监听的变量'],
    (event) => find(event, extension('flowable:variableListenerEventDefinition')),
    [
      code(NAME, 'variableName'),
      choice(['Occurs on', '触发时机'], 'variableChangeType', {
        '': ['Any change', '任何变化'],
        create: ['Creation', '创建'],
        update: ['Update', '更新'],
      }),
    ],
  ),
];
