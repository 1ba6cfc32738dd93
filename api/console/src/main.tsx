import '@mantine/core/styles.css';
import '@mantine/dates/styles.css';
import '@mantine/dropzone/styles.css';
import '@mantine/notifications/styles.css';
import './shell/global.css';

import { createRoot } from 'react-dom/client';
import { App } from './shell/App';
import { areaAt, codeOf } from './shell/areas';
import { queryClient } from './shell/queries';

// The first page's code loads while the server is asked who is signed in.
const first = areaAt(location.pathname);
if (first) void queryClient.prefetchQuery(codeOf(first));

createRoot(document.getElementById('root')!).render(<App />);
