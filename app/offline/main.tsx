// What makes the page an installed app. index.html starts it beside the viewer, which knows nothing of it.

import { createRoot } from 'react-dom/client';
import { openFiles } from '../file/open.ts';
import { onLaunch } from './launch.ts';
import { UpdateNotice } from './UpdateNotice.tsx';

createRoot(document.getElementById('update') as HTMLElement).render(<UpdateNotice />);
onLaunch(openFiles);
