import { isA, type Part, partAt, textAt } from '../../editor/model';
import type { Words } from '../../words';
import { attribute, type Binding, fieldValue, plainOrComputed } from '../bindings';
import { code, list, type ListField, text } from '../fields';
import { child, extension, type Path } from '../paths';

/** What several groups have in common. */

export const ofType =
  (...types: string[]) =>
  (element: Part | undefined): boolean =>
    isA(element, ...types);

/** A pool stands for its process. */
export const processOf = (element: Part): Part | undefined =>
  isA(element, 'Process') ? element : isA(element, 'Participant') ? partAt(element, 'processRef') : undefined;

export const formalExpression = (key: string): Path => [child(key, 'FormalExpression')];

/** The text of one of BPMN's expression elements, such as `conditionExpression`. */
export const expressionIn = (key: string): Binding => attribute('body', formalExpression(key));

export const executor = attribute('sluice:executor');

export const scriptLanguages = () => ['javascript', 'juel', 'groovy'];

export const CONDITION: Words = ['Condition', '条件'];
export const EXPRESSION: Words = ['Expression', '表达式'];
export const JAVA_CLASS: Words = ['Java class', 'Java 类'];
export const DELEGATE: Words = ['Delegate expression', '委托表达式'];
export const SCRIPT: Words = ['Script', '脚本'];
export const LANGUAGE: Words = ['Language', '语言'];
export const NAME: Words = ['Name', '名称'];
export const TYPE: Words = ['Type', '类型'];
export const COMMAS: Words = ['Separated by commas', '以逗号分隔'];

const source = plainOrComputed(attribute('source'), attribute('sourceExpression'));

/** A list of `flowable:in`, `flowable:out` or the like. */
export const mappings = (label: Words, type: string, when?: ListField['when']): ListField =>
  list(label, {
    when,
    path: extension(type),
    add: ['Add a variable', '添加变量'],
    summary: (item) => [source.read(item), textAt(item, 'target')].filter(Boolean).join(' → '),
    fields: [
      code(['Source', '来源'], source, { hint: ["A variable's name, or an expression", '变量名或表达式'] }),
      code(['Target variable', '目标变量'], 'target'),
    ],
  });

export const INPUTS: Words = ['Inputs', '输入'];
export const OUTPUTS: Words = ['Outputs', '输出'];

/** The values that are injected into Java code. */
export const injectedFields = (path: Path, when: ListField['when']): ListField =>
  list(['Fields', '字段'], {
    when,
    path,
    add: ['Add a field', '添加字段'],
    summary: (item) => textAt(item, 'name'),
    fields: [
      text(NAME, 'name'),
      code(['Value', '值'], fieldValue([]), { lines: 1, hint: ['A text, or an expression', '文本或表达式'] }),
    ],
  });
