// Writes dist/, which the binary embeds. Each asset is there twice: as it is, and compressed.
import { mkdir, writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { createBundler } from './bundle.js';

const bundler = await createBundler({ minify: true });
const files = await bundler.bundle().finally(bundler.dispose);

await mkdir('dist/assets', { recursive: true });
for (const [name, content] of files) {
  await writeFile(`dist/${name}`, content);
  if (name.startsWith('assets/')) await writeFile(`dist/${name}.gz`, gzipSync(content, { level: 9 }));
}
