import { escapeId } from '../../../diagram/ids';
import { definitionsOf, isA, type Part, partAt, partsAt, textAt } from '../../editor/model';
import type { Words } from '../../words';
import { attribute, body, boolean } from '../bindings';
import { choice, code, flag, type Group, NONE, type Options, text, where } from '../fields';
import { among, extension } from '../paths';
import { flowsFrom, id, isDefaultFlow, reference, shownId, titleOf } from '../references';
import {
  COMMAS,
  CONDITION,
  expressionIn,
  formalExpression,
  LANGUAGE,
  NAME,
  ofType,
  processOf,
  scriptLanguages,
} from './shared';

const MAX_ID_LENGTH = 255;

function holdsOther(holder: Part, wanted: string, self: Part): boolean {
  if (holder !== self && textAt(holder, 'id') === wanted) return true;
  const inside = ['rootElements', 'flowElements', 'artifacts', 'participants', 'messageFlows', 'laneSets', 'lanes'];
  return inside.some((key) => partsAt(holder, key).some((part) => holdsOther(part, wanted, self)));
}

function idFault(value: string, part: Part): Words | undefined {
  if (!/^[\p{L}_][\p{L}\p{N}_.-]*$/u.test(value) || value.length > MAX_ID_LENGTH) {
    return [
      'Start with a letter, then use letters, digits, _ - and .',
      '须以字母或汉字开头，且只能包含字母、汉字、数字、_ - .',
    ];
  }
  if (holdsOther(definitionsOf(part), escapeId(value), part))
    return ['Another element has this ID', '该 ID 已被其他元素使用'];
  return undefined;
}

const idField = code(['ID', 'ID'], id, { fault: idFault });

const nameField = text(NAME, 'name', { when: (part) => !isA(part, 'Artifact', 'DataAssociation') });

const documentation = text(['Documentation', '说明'], attribute('text', [among('documentation', 'Documentation')]), {
  lines: 1,
});

export const flowOptions = (node: Part): Options => ({
  '': NONE,
  ...Object.fromEntries(
    flowsFrom(node).map((flow) => [
      shownId(flow),
      `${textAt(flow, 'name')} → ${titleOf(partAt(flow, 'targetRef'))}`.trim(),
    ]),
  ),
});

const choosesFlows = ofType('Activity', 'ExclusiveGateway', 'InclusiveGateway', 'ComplexGateway');

export const generalGroups: Group[] = [
  {
    title: ['General', '常规'],
    scope: where(),
    open: true,
    fields: [
      nameField,
      text(['Text', '文本'], 'text', { lines: 2, when: ofType('TextAnnotation') }),
      idField,
      documentation,
      choice(['Default flow', '默认流向'], reference('default', flowsFrom), flowOptions, {
        when: (node) => choosesFlows(node) && (isA(node, 'Gateway') || flowsFrom(node).length > 1),
      }),
    ],
  },
  {
    title: ["The pool's process", '泳池的流程'],
    scope: (element) => (isA(element, 'Participant') ? processOf(element) : undefined),
    open: true,
    fields: [nameField, idField, documentation],
  },
  {
    title: ['Process settings', '流程设置'],
    scope: processOf,
    open: true,
    fields: [
      flag(['Executable', '可执行'], boolean('isExecutable'), { fallback: () => true }),
      text(['Users who may start it', '可发起的用户'], 'flowable:candidateStarterUsers', { hint: COMMAS }),
      text(['Groups that may start it', '可发起的用户组'], 'flowable:candidateStarterGroups', { hint: COMMAS }),
      choice(['History level', '历史级别'], body(extension('flowable:historyLevel')), {
        '': ["The server's setting", '沿用服务器设置'],
        ...Object.fromEntries(['none', 'instance', 'task', 'activity', 'audit', 'full'].map((level) => [level, level])),
      }),
    ],
  },
  {
    title: ['When it is taken', '流转条件'],
    scope: where(ofType('SequenceFlow')),
    open: true,
    fields: [
      code(CONDITION, expressionIn('conditionExpression'), {
        lines: 2,
        example: '${amount > 1000}',
        hint: ['An expression, or a path such as $.amount > 1000', '表达式，或路径条件，如 $.amount > 1000'],
      }),
      text(LANGUAGE, attribute('language', formalExpression('conditionExpression')), {
        suggestions: scriptLanguages,
        hint: ['Only for a script', '仅脚本条件需要填写'],
        when: (flow) => partAt(flow, 'conditionExpression') !== undefined,
      }),
      flag(['Take it if no other flow is taken', '其他流向均不满足时走此流向'], isDefaultFlow, {
        when: (flow) => choosesFlows(partAt(flow, 'sourceRef')),
      }),
    ],
  },
];
