// Serves the console from its sources, bundled afresh for each page load, and passes the APIs on to a running Sluice.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { createBundler } from './bundle.js';

const apiPath = /^\/(api|process-api|external-job-api|process|health)(\/|\?|$)/;
const types = new Map([
  ['.js', 'text/javascript'],
  ['.css', 'text/css'],
  ['.svg', 'image/svg+xml'],
]);

/**
 * @param {{ sluice: string, port?: number, watch?: boolean }} options A user and password in `sluice` sign in every
 *   request. Without `watch`, the sources are bundled once.
 */
export async function serveFront({ sluice, port = 0, watch = false }) {
  const bundler = await createBundler({ minify: false });
  let files = await bundler.bundle();
  if (!watch) await bundler.dispose();

  /** @param {http.ServerResponse} response */
  async function sendPage(response) {
    if (watch) files = await bundler.bundle();
    const nonce = randomBytes(16).toString('hex');
    const filled = (/** @type {string} */ name) => String(files.get(name)).replaceAll('{nonce}', nonce);
    response.writeHead(200, { 'Content-Type': 'text/html', 'Content-Security-Policy': filled('policy.txt') });
    response.end(filled('index.html'));
  }

  const server = http.createServer((request, response) => {
    const url = request.url ?? '/';
    const fail = (/** @type {Error} */ error) => void response.writeHead(502).end(error.message);
    if (apiPath.test(url)) {
      const onward = http.request(sluice, { path: url, method: request.method, headers: request.headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
      );
      request.pipe(onward.on('error', fail));
    } else if (url.startsWith('/assets/')) {
      const content = files.get(url.slice(1));
      const type = types.get(path.extname(url)) ?? 'application/octet-stream';
      response.writeHead(content ? 200 : 404, { 'Content-Type': type }).end(content);
    } else {
      sendPage(response).catch(fail);
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}`, close: () => server.close().closeAllConnections() };
}
