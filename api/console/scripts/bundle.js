// Bundles the console in memory. Everything under assets/ has a hash of its content in its name.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import esbuild from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const entry = 'src/main.tsx';

/** @param {{ minify: boolean }} options */
export async function createBundler({ minify }) {
  const context = await esbuild.context({
    absWorkingDir: root,
    entryPoints: [entry],
    outdir: 'assets',
    publicPath: '/assets',
    entryNames: '[name]-[hash]',
    chunkNames: '[name]-[hash]',
    assetNames: '[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    target: ['chrome111', 'firefox115', 'safari16.4'],
    charset: 'utf8',
    loader: { '.svg': 'file', '.woff2': 'file', '.woff': 'file', '.ttf': 'file', '.eot': 'empty', '.bpmn': 'text' },
    minify,
    sourcemap: !minify,
    metafile: true,
    write: false,
    logLevel: 'warning',
  });
  return { dispose: () => context.dispose(), bundle: async () => filesOf(await context.rebuild()) };
}

/**
 * The files by their path, with index.html and policy.txt, in which the server has yet to fill in `{nonce}`.
 * @param {esbuild.BuildResult<{ metafile: true, write: false }>} result
 */
async function filesOf({ metafile, outputFiles }) {
  const outputs = Object.entries(metafile.outputs);
  const [script, main] = outputs.find(([, output]) => output.entryPoint === entry) ?? [];
  const [icon] = outputs.find(([name]) => /logo-\w+\.svg$/.test(name)) ?? [];
  const page = (await readFile(path.join(root, 'public/index.html'), 'utf8'))
    .replace('{script}', `/${script}`)
    .replace('{style}', `/${main?.cssBundle}`)
    .replace('{icon}', `/${icon}`);

  /** @type {Map<string, Buffer>} */
  const files = new Map();
  files.set('index.html', Buffer.from(page));
  files.set('policy.txt', Buffer.from((await readFile(path.join(root, 'public/policy.txt'), 'utf8')).trim()));
  for (const file of outputFiles) {
    const name = path.relative(root, file.path);
    // The entry's style sheet already has the styles of the lazy chunks.
    if (!name.endsWith('.css') || name === main?.cssBundle) files.set(name, Buffer.from(file.contents));
  }
  return files;
}
