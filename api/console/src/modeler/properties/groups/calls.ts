import { choice, code, flag, type Group, text, where } from '../fields';
import { expressionIn, INPUTS, mappings, ofType, OUTPUTS } from './shared';

export const COMPLETION = ['Completion condition', '完成条件'] as const;

export const callGroups: Group[] = [
  {
    title: ['Called process', '被调用的流程'],
    scope: where(ofType('CallActivity')),
    open: true,
    fields: [
      code(['Process key', '流程标识'], 'calledElement'),
      mappings(INPUTS, 'flowable:in'),
      mappings(OUTPUTS, 'flowable:out'),
      flag(['Pass all variables', '传入全部变量'], 'flowable:inheritVariables'),
      flag(['Pass the business key', '沿用业务标识'], 'flowable:inheritBusinessKey'),
    ],
  },
  {
    title: ['Call options', '调用选项'],
    scope: where(ofType('CallActivity')),
    fields: [
      text(['Business key', '业务标识'], 'flowable:businessKey'),
      text(['Name of the instance', '实例名称'], 'flowable:processInstanceName'),
      code(["Variable for the instance's ID", '保存实例 ID 的变量'], 'flowable:idVariableName'),
      choice(
        ['The key is', '流程标识的含义'],
        'flowable:calledElementType',
        {
          '': ['A key: the newest version', '流程标识（最新版本）'],
          id: ['The ID of one version', '某个版本的 ID'],
        },
        { implied: 'key' },
      ),
      flag(["Prefer this deployment's version", '优先使用同一部署中的版本'], 'flowable:sameDeployment'),
      flag(['Fall back to the default tenant', '回退到默认租户'], 'flowable:fallbackToDefaultTenant'),
      flag(['Keep the outputs local', '输出保存为局部变量'], 'flowable:useLocalScopeForOutParameters'),
      flag(['Return as a job', '异步返回'], 'flowable:completeAsync'),
    ],
  },
  {
    title: ['Ad-hoc sub-process', '临时子流程'],
    scope: where(ofType('AdHocSubProcess')),
    open: true,
    fields: [
      code(COMPLETION, expressionIn('completionCondition'), { lines: 1 }),
      choice(
        ['Activities run', '活动执行方式'],
        'ordering',
        {
          '': ['In parallel', '并行'],
          Sequential: ['One at a time', '逐个'],
        },
        { implied: 'Parallel' },
      ),
    ],
  },
];
