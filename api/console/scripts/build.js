// Usage: build.js FOLDER. Writes what the binary embeds, with the assets compressed.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { createBundler } from './bundle.js';

const folder = process.argv[2] ?? 'dist';
const bundler = await createBundler({ minify: true });
const files = await bundler.bundle().finally(bundler.dispose);

await rm(path.join(folder, 'assets'), { recursive: true, force: true });
await mkdir(path.join(folder, 'assets'), { recursive: true });
for (const [name, content] of files) {
  await writeFile(path.join(folder, name), name.startsWith('assets/') ? gzipSync(content, { level: 9 }) : content);
}
