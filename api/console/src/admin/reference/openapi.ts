// The parts of OpenAPI 3.1 that the server's description uses.

export interface Schema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  description?: string;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  allOf?: Schema[];
  oneOf?: Schema[];
}

export interface Parameter {
  $ref?: string;
  name: string;
  in: string;
  required?: boolean;
  description?: string;
  schema?: Schema;
}

/** The body of a request or a response. */
export interface Message {
  $ref?: string;
  description?: string;
  content?: Record<string, { schema?: Schema }>;
}

interface Operation {
  tags?: string[];
  summary?: string;
  description?: string;
  parameters?: Parameter[];
  requestBody?: Message;
  responses: Record<string, Message>;
}

const methods = ['get', 'post', 'put', 'patch', 'delete'] as const;

export interface Description {
  info: { description: string };
  servers: { url: string }[];
  paths: Record<string, Partial<Record<(typeof methods)[number], Operation>> & { parameters?: Parameter[] }>;
}

export interface Endpoint extends Operation {
  /** Such as `GET/api/v1/me`. */
  key: string;
  method: string;
  path: string;
  topic: string;
  parameters: Parameter[];
}

/** Follows a reference within the description. What stands beside it wins. */
export function resolve<Item extends { $ref?: string }>(description: Description, item: Item): Item {
  if (!item.$ref?.startsWith('#/')) return item;
  const target = item.$ref
    .slice(2)
    .split('/')
    .reduce<unknown>((parent, key) => (parent as Record<string, unknown> | undefined)?.[key], description);
  return { ...(target as Item), ...item };
}

/** A schema with its reference followed, and those that it is all of merged in. */
export function flatten(description: Description, given: Schema): Schema {
  const schema = resolve(description, given);
  return (schema.allOf ?? [])
    .map((part) => flatten(description, part))
    .reduce(
      (whole, part) => ({
        ...part,
        ...whole,
        properties: { ...whole.properties, ...part.properties },
        required: [...(whole.required ?? []), ...(part.required ?? [])],
      }),
      schema,
    );
}

export function endpointsOf(description: Description): Endpoint[] {
  return Object.entries(description.paths).flatMap(([relative, item]) =>
    methods.flatMap((name) => {
      const operation = item[name];
      if (!operation) return [];
      const method = name.toUpperCase();
      const path = (description.servers[0]?.url ?? '') + relative;
      const parameters = [...(item.parameters ?? []), ...(operation.parameters ?? [])].map((each) =>
        resolve(description, each),
      );
      return { ...operation, key: method + path, method, path, topic: operation.tags?.[0] ?? '', parameters };
    }),
  );
}
