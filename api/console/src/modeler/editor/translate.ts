import type { Language } from '../../shell/i18n';

/** bpmn-js's labels, by their English text. Longer ones are put together with the two tables after this one. */
const phrases: Record<string, string> = {
  'Activate create/remove space tool': '增减间距',
  'Activate global connect tool': '连线工具',
  'Activate hand tool': '拖动画布',
  'Activate lasso tool': '框选',
  'Add lane above': '在上方添加泳道',
  'Add lane below': '在下方添加泳道',
  'Add text annotation': '添加注释',
  'Align elements': '对齐元素',
  'Align elements bottom': '底端对齐',
  'Align elements center': '水平居中',
  'Align elements left': '左对齐',
  'Align elements middle': '垂直居中',
  'Align elements right': '右对齐',
  'Align elements top': '顶端对齐',
  'Change element': '更改类型',
  'Connect to other element': '连接到其他元素',
  'Connect using association': '用关联连接',
  'Connect using data input association': '用数据输入关联连接',
  'Data object must be placed within a pool/participant.': '数据对象必须放在泳池内',
  Delete: '删除',
  'Distribute elements horizontally': '水平均匀分布',
  'Distribute elements vertically': '垂直均匀分布',
  'Divide into three lanes': '分为三条泳道',
  'Divide into two lanes': '分为两条泳道',
  'flow elements must be children of pools/participants': '流程元素必须放在泳池内',
  'Open {element}': '打开 {element}',
  'Search in diagram': '在图中搜索',
  'Toggle non-interrupting': '切换是否中断',

  'Ad-hoc sub-process': '临时子流程',
  Association: '关联',
  'Business rule task': '业务规则任务',
  'Call activity': '调用活动',
  Collaboration: '协作',
  Collection: '集合',
  'Compensation activity': '补偿活动',
  'Complex gateway': '复杂网关',
  'Conditional flow': '条件流',
  'Data input': '数据输入',
  'Data input association': '数据输入关联',
  'Data object reference': '数据对象',
  'Data output': '数据输出',
  'Data output association': '数据输出关联',
  'Data store reference': '数据存储',
  'Default flow': '默认流',
  'Empty pool/participant': '空泳池',
  'Empty pool/participant (removes content)': '空泳池（删除其内容）',
  'Event sub-process': '事件子流程',
  'Event-based gateway': '事件网关',
  'Exclusive gateway': '排他网关',
  'Expanded pool/participant': '展开的泳池',
  'Expanded sub-process': '展开的子流程',
  Gateway: '网关',
  Group: '分组',
  'Inclusive gateway': '包容网关',
  'Intermediate/boundary event': '中间事件或边界事件',
  Lane: '泳道',
  Loop: '循环',
  'Manual task': '手工任务',
  'Message flow': '消息流',
  'Parallel gateway': '并行网关',
  'Parallel multi-instance': '并行多实例',
  Participant: '泳池',
  'Participant multiplicity': '多个参与者',
  'Pool/participant': '泳池',
  Process: '流程',
  'Receive task': '接收任务',
  'Script task': '脚本任务',
  'Send task': '发送任务',
  'Sequence flow': '顺序流',
  'Sequential multi-instance': '顺序多实例',
  'Service task': '服务任务',
  'Sub-process': '子流程',
  Task: '任务',
  'Text annotation': '注释',
  Transaction: '事务',
  'User task': '用户任务',

  'Boundary event': '边界事件',
  'End event': '结束事件',
  'Intermediate catch event': '中间捕获事件',
  'Intermediate throw event': '中间抛出事件',
  'Start event': '开始事件',
};

const firstWords = new Map([
  ['Append', '追加'],
  ['Create', '创建'],
  ['Cancel', '取消'],
  ['Compensation', '补偿'],
  ['Conditional', '条件'],
  ['Error', '错误'],
  ['Escalation', '升级'],
  ['Link', '链接'],
  ['Message', '消息'],
  ['Signal', '信号'],
  ['Terminate', '终止'],
  ['Timer', '定时'],
]);

const remarks = new Map([
  ['collapsed', '折叠'],
  ['expanded', '展开'],
  ['non-interrupting', '非中断'],
]);

const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

function inChinese(english: string): string {
  if (Object.hasOwn(phrases, english)) return phrases[english] ?? english;
  const [, head = '', remark = ''] = /^(.+) \((.+)\)$/.exec(english) ?? [];
  if (remarks.has(remark)) return `${inChinese(head)}（${remarks.get(remark)}）`;
  const [, first = '', rest = ''] = /^(\w+) (.+)$/.exec(english) ?? [];
  return firstWords.has(first) ? firstWords.get(first) + inChinese(capitalized(rest)) : english;
}

export function translate(language: Language, english: string, values: Record<string, string> = {}): string {
  const template = language === 'zh' ? inChinese(english) : english;
  return template.replace(/{(\w+)}/g, (whole, name: string) => values[name] ?? whole);
}

/** Such as `User task` for `bpmn:UserTask`. */
export function typeName(language: Language, type: string): string {
  const words = type.replace('bpmn:', '').replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return translate(language, words.replace(/(sub|ad|event) (process|hoc|based)/gi, '$1-$2'));
}
