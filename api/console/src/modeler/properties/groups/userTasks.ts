import { isA, textAt } from '../../editor/model';
import { anyOf, attribute } from '../bindings';
import { choice, code, type Field, flag, type Group, list, reads, text, where } from '../fields';
import { among, child, extension, inner } from '../paths';
import { COMMAS, EXPRESSION, ofType, TYPE } from './shared';

/** BPMN's own way to say who does a task. */
const performer = attribute('body', [
  among('resources', 'HumanPerformer'),
  child('resourceAssignmentExpression', 'ResourceAssignmentExpression'),
  child('expression', 'FormalExpression'),
]);

const propertyType = attribute('type');
const LABEL = ['Label', '显示名称'] as const;

const formProperty: Field[] = [
  code(['Key', '键'], 'id', { hint: ["Also the variable's name", '同时作为变量名'] }),
  text(LABEL, 'name'),
  choice(TYPE, propertyType, {
    string: ['Text', '文本'],
    long: ['Whole number', '整数'],
    double: ['Decimal number', '小数'],
    boolean: ['Yes or no', '是/否'],
    date: ['Date', '日期'],
    enum: ['Choice', '选项'],
  }),
  code(['Date pattern', '日期格式'], 'datePattern', { when: reads(propertyType, 'date'), example: 'dd/MM/yyyy' }),
  list(['Options', '选项'], {
    when: reads(propertyType, 'enum'),
    path: [inner('flowable:value')],
    add: ['Add an option', '添加选项'],
    summary: (item) => textAt(item, 'name') || textAt(item, 'id'),
    fields: [code(['Value', '值'], 'id'), text(LABEL, 'name')],
  }),
  text(['Default value', '默认值'], 'default'),
  code(['Variable, if not the key', '变量（与键不同时填写）'], 'variable'),
  code(EXPRESSION, 'expression', { when: (item) => textAt(item, 'writable') === 'false' }),
  flag(['Required', '必填'], 'required'),
  flag(['Shown', '可见'], 'readable', { fallback: () => true }),
  flag(['Editable', '可编辑'], 'writable', { fallback: () => true }),
];

export const assignmentGroup: Group = {
  title: ['Assignment', '任务分配'],
  scope: where(ofType('UserTask')),
  open: true,
  fields: [
    text(['Assignee', '办理人'], anyOf(attribute('flowable:assignee'), performer), { example: '${initiator}' }),
    text(['Candidate users', '候选用户'], 'flowable:candidateUsers', { hint: COMMAS }),
    text(['Candidate groups', '候选用户组'], 'flowable:candidateGroups', { hint: COMMAS }),
  ],
};

export const userTaskGroups: Group[] = [
  {
    title: ['Form', '表单'],
    scope: (element) =>
      isA(element, 'UserTask') || (isA(element, 'StartEvent') && isA(element.$parent, 'Process')) ? element : undefined,
    fields: [
      list(['Form fields', '表单字段'], {
        path: extension('flowable:formProperty'),
        add: ['Add a form field', '添加表单字段'],
        initial: { type: 'string' },
        summary: (item) => textAt(item, 'name') || textAt(item, 'id'),
        fields: formProperty,
      }),
      code(['Form key', '表单标识'], 'flowable:formKey'),
      code(['Variable for the starter', '保存发起人的变量'], 'flowable:initiator', {
        when: ofType('StartEvent'),
        example: 'initiator',
      }),
    ],
  },
  {
    title: ['Task details', '任务属性'],
    scope: where(ofType('UserTask')),
    fields: [
      code(['Due date', '到期时间'], 'flowable:dueDate', {
        hint: ['A date, a duration such as P2D, or an expression', '日期、时长（如 P2D）或表达式'],
      }),
      text(['Priority', '优先级'], 'flowable:priority', { example: '50' }),
      text(['Category', '分类'], 'flowable:category'),
      text(['Owner', '所有人'], 'flowable:owner'),
      code(["Variable for the task's ID", '保存任务 ID 的变量'], 'flowable:taskIdVariableName'),
      code(['Variable for who completed it', '保存完成人的变量'], 'flowable:taskCompleterVariableName'),
    ],
  },
];
