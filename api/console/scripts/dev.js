// Usage: npm run dev -- [SLUICE_URL] [PORT]. Reload the page to see a change.
import { serveFront } from './front.js';

const [sluice = 'http://127.0.0.1:8080', port = '5173'] = process.argv.slice(2);
const { url } = await serveFront({ sluice, port: Number(port), watch: true });
console.log(`The console is at ${url}`);
