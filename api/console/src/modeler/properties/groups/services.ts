import { isA, type Part } from '../../editor/model';
import { anyOf, attribute, hasAttribute, injected, oneOf } from '../bindings';
import { choice, code, type Field, flag, type Group, never, type Options, reads, text, where } from '../fields';
import { extension } from '../paths';
import {
  COMMAS,
  DELEGATE,
  executor,
  EXPRESSION,
  injectedFields,
  INPUTS,
  JAVA_CLASS,
  LANGUAGE,
  mappings,
  ofType,
  OUTPUTS,
  SCRIPT,
  scriptLanguages,
} from './shared';

const implementation = oneOf({
  step: hasAttribute('sluice:executor', 'http', 'command', 'slurm', 'report'),
  http: hasAttribute('flowable:type', 'http'),
  mail: hasAttribute('flowable:type', 'mail'),
  shell: hasAttribute('flowable:type', 'shell'),
  worker: hasAttribute('flowable:type', 'external-worker', 'external'),
  other: hasAttribute('flowable:type'),
  class: hasAttribute('flowable:class'),
  expression: hasAttribute('flowable:expression'),
  delegate: hasAttribute('flowable:delegateExpression'),
});

const MAIL = ['Mail', '邮件'] as const;
const HTTP = ['HTTP call', 'HTTP 调用'] as const;
const SHELL = ['Program', '程序'] as const;
const WORKER = ['External worker', '外部工作者'] as const;

function implementations(task: Part): Options {
  const other = implementation.read(task) === 'other' ? { other: attribute('flowable:type').read(task) } : undefined;
  if (isA(task, 'SendTask')) return { mail: MAIL, ...other };
  return {
    expression: EXPRESSION,
    http: HTTP,
    mail: MAIL,
    worker: WORKER,
    step: ['Long-running step', '长时运行步骤'],
    shell: SHELL,
    class: JAVA_CLASS,
    delegate: DELEGATE,
    ...other,
  };
}

const isService = ofType('ServiceTask', 'SendTask');
const uses = (...names: string[]) => reads(implementation, ...names);
const kept = (name: string) => attribute(name, [], { keep: true });

const resultVariable = anyOf(attribute('flowable:resultVariable'), attribute('flowable:resultVariableName'));
const RESULT = ['Result variable', '结果变量'] as const;
const HEADERS_HINT = ['One Name: value on each line', '每行一个 名称: 值'] as const;
const ignoreFailure = flag(['Go on after a failure', '失败后继续'], injected('ignoreException'));

const httpRequest: Field[] = [
  text(['Method', '请求方法'], injected('requestMethod'), {
    suggestions: () => ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
  }),
  code(['URL', 'URL'], injected('requestUrl'), { lines: 1, example: 'https://example.com/orders/${id}' }),
  code(['Headers', '请求头'], injected('requestHeaders'), { lines: 1, hint: HEADERS_HINT }),
  code(['Secret headers', '保密请求头'], injected('requestSecureHeaders'), { lines: 1 }),
  code(['Body', '请求体'], injected('requestBody'), { lines: 2 }),
  text(['Charset of the body', '请求体编码'], injected('requestBodyEncoding'), { example: 'UTF-8' }),
  text(['Timeout in milliseconds', '超时（毫秒）'], injected('requestTimeout'), { example: '5000' }),
  flag(['Do not follow redirects', '不跟随重定向'], injected('disallowRedirects')),
];

const httpResponse: Field[] = [
  code(['Variable for the body', '保存响应体的变量'], injected('responseVariableName')),
  code(['Prefix of the variables', '变量前缀'], injected('resultVariablePrefix')),
  text(['Statuses that raise a BPMN error', '抛出 BPMN 错误的状态码'], injected('handleStatusCodes'), {
    example: '404',
  }),
  text(['Statuses that fail', '视为失败的状态码'], injected('failStatusCodes'), { example: '4XX, 5XX' }),
  flag(['Parse the body as JSON', '将响应体解析为 JSON'], injected('saveResponseVariableAsJson')),
  flag(['Save the status and headers', '保存状态码和响应头'], injected('saveResponseParameters')),
  flag(['Keep the response only until the commit', '响应仅作为瞬时变量'], injected('saveResponseParametersTransient')),
  flag(['Save the request', '保存请求'], injected('saveRequestVariables')),
  ignoreFailure,
];

const mail: Field[] = [
  text(['To', '收件人'], injected('to'), { hint: COMMAS }),
  text(['Cc', '抄送'], injected('cc')),
  text(['Bcc', '密送'], injected('bcc')),
  text(['From', '发件人'], injected('from')),
  text(['Subject', '主题'], injected('subject')),
  text(['Text', '正文'], injected('text'), { lines: 3 }),
  code(['HTML', 'HTML 正文'], injected('html'), { lines: 1 }),
  code(['Variable with the text', '正文所在的变量'], injected('textVar'), { when: never }),
  code(['Variable with the HTML', 'HTML 正文所在的变量'], injected('htmlVar'), { when: never }),
  code(['Variables to attach', '作为附件的变量'], injected('attachments'), { hint: COMMAS }),
  code(['Headers', '邮件头'], injected('headers'), { lines: 1, hint: HEADERS_HINT }),
  text(['Charset', '字符集'], injected('charset'), { example: 'UTF-8' }),
  ignoreFailure,
  code(['Variable for the failure', '保存失败原因的变量'], injected('exceptionVariableName'), {
    when: reads(ignoreFailure.binding, 'true'),
  }),
];

export const COMMAND = ['Command', '命令'] as const;
export const LISTED_COMMAND = [
  'A name that the operator lists under [commands]',
  '管理员在 [commands] 中登记的名称',
] as const;

const shell: Field[] = [
  code(COMMAND, injected('command'), { hint: LISTED_COMMAND }),
  ...['1', '2', '3', '4', '5'].map((place) => code([`Argument ${place}`, `参数 ${place}`], injected(`arg${place}`))),
  code(['Directory', '工作目录'], injected('directory')),
  code(['Variable for the output', '保存输出的变量'], injected('outputVariable')),
  code(['Variable for the exit status', '保存退出码的变量'], injected('errorCodeVariable')),
  flag(['Add standard error to the output', '输出中包含标准错误'], injected('redirectError')),
  flag(['Wait for it to end', '等待程序结束'], injected('wait'), { fallback: () => true }),
];

const worker: Field[] = [
  code(['Topic', '主题'], 'flowable:topic'),
  mappings(INPUTS, 'flowable:externalWorkerInParameter'),
  mappings(OUTPUTS, 'flowable:externalWorkerOutParameter'),
  flag(['Send only the inputs', '仅发送输入变量'], 'flowable:doNotIncludeVariables'),
];

const settingsOf = (name: string, title: Group['title'], fields: Field[]): Group => ({
  title,
  scope: where(isService, uses(name)),
  open: true,
  fields,
});

export const serviceGroups: Group[] = [
  {
    title: ['Implementation', '实现方式'],
    scope: where((task) => isService(task) || (task.$type === 'bpmn:Task' && reads(executor)(task))),
    open: true,
    fields: [
      choice(['Runs', '执行'], implementation, implementations),
      code(EXPRESSION, kept('flowable:expression'), {
        when: uses('expression'),
        lines: 1,
        example: '${price * count}',
      }),
      code(RESULT, resultVariable, { when: uses('expression') }),
      flag(['Keep the result local', '结果保存为局部变量'], 'flowable:useLocalScopeForResultVariable', {
        when: uses('expression'),
      }),
      flag(['Keep the result only until the commit', '结果仅作为瞬时变量'], 'flowable:storeResultVariableAsTransient', {
        when: uses('expression'),
      }),
      code(JAVA_CLASS, kept('flowable:class'), { when: uses('class'), example: 'com.example.Pay' }),
      code(DELEGATE, kept('flowable:delegateExpression'), { when: uses('delegate'), example: '${payDelegate}' }),
    ],
  },
  {
    title: ['Injected fields', '注入字段'],
    scope: where(isService, uses('class', 'delegate', 'other')),
    fields: [injectedFields(extension('flowable:field'), undefined)],
  },
  settingsOf('http', HTTP, httpRequest),
  { ...settingsOf('http', ['HTTP response', 'HTTP 响应'], httpResponse), open: false },
  settingsOf('mail', MAIL, mail),
  settingsOf('shell', SHELL, shell),
  settingsOf('worker', WORKER, worker),
  {
    title: SCRIPT,
    scope: where(ofType('ScriptTask')),
    open: true,
    fields: [
      text(LANGUAGE, 'scriptFormat', { suggestions: scriptLanguages, example: 'juel' }),
      code(['Source code', '代码'], 'script', { lines: 6 }),
      code(RESULT, resultVariable),
      flag(['Save its globals as variables', '将脚本全局变量保存为流程变量'], 'flowable:autoStoreVariables'),
      mappings(INPUTS, 'flowable:in'),
    ],
  },
];
