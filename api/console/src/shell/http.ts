// The one way to call the server. Paths are whole, such as `/api/v1/me` or `/process-api/runtime/tasks`.

/** Query parameters. Those that are undefined, null or empty are left out. */
export type Params = Record<string, string | number | boolean | null | undefined>;

/** One page of a list in Flowable's API. */
export interface Paged<Row> {
  data: Row[];
  total: number;
}

/** A refusal, with the server's own words as its message. */
export class ApiError extends Error {
  constructor(
    /** 0 if the server could not be reached. */
    readonly status: number,
    message: string,
    /** The whole answer, if it was JSON. */
    readonly body?: unknown,
  ) {
    super(message);
  }
}

/** Encodes the values in a path: path`/api/v1/instances/${id}`. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw({ raw: parts }, ...values.map((value) => encodeURIComponent(value)));
}

export function withParams(url: string, params: Params = {}): string {
  const given = Object.entries(params).filter(([, value]) => value != null && value !== '');
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${url}${url.includes('?') ? '&' : '?'}${query}` : url;
}

// Even before there is a token, its header keeps the server from making the browser ask for a password.
let csrfToken: string | undefined;
export function setCsrfToken(token: string | undefined) {
  csrfToken = token;
}

async function refusalOf(response: Response): Promise<ApiError> {
  // RFC 9457 has the cause in `detail`, and Flowable in `exception`.
  const body = (await response.json().catch(() => undefined)) as Record<string, string | undefined> | undefined;
  const message = body?.detail ?? body?.exception ?? body?.message ?? `HTTP ${response.status}`;
  return new ApiError(response.status, message, body);
}

/** Sends FormData and Blobs as they are, and any other body as JSON. Throws ApiError unless the status is 2xx. */
export async function request(
  method: string,
  url: string,
  body?: unknown,
  signal?: AbortSignal,
  more?: Record<string, string>,
): Promise<Response> {
  const headers = new Headers({ ...more, 'Sluice-CSRF-Token': csrfToken ?? 'none' });
  const isRaw = body === undefined || body instanceof FormData || body instanceof Blob;
  if (!isRaw) headers.set('Content-Type', 'application/json');
  const response = await fetch(url, { method, headers, signal, body: isRaw ? body : JSON.stringify(body) }).catch(
    (error: Error) => {
      throw signal?.aborted ? error : new ApiError(0, error.message);
    },
  );
  if (!response.ok) throw await refusalOf(response);
  return response;
}

async function json<Answer>(pending: Promise<Response>): Promise<Answer> {
  const text = await (await pending).text();
  return (text ? JSON.parse(text) : null) as Answer;
}

/** An empty answer is null. */
export const api = {
  get: <Answer>(url: string, params?: Params, signal?: AbortSignal) =>
    json<Answer>(request('GET', withParams(url, params), undefined, signal)),
  text: async (url: string, params?: Params, signal?: AbortSignal) =>
    (await request('GET', withParams(url, params), undefined, signal)).text(),
  post: <Answer = unknown>(url: string, body: unknown = {}, signal?: AbortSignal) =>
    json<Answer>(request('POST', url, body, signal)),
  put: <Answer = unknown>(url: string, body?: unknown) => json<Answer>(request('PUT', url, body)),
  delete: (url: string, params?: Params) => json<unknown>(request('DELETE', withParams(url, params))),
};
