import './theme.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App.tsx';
import { keepSpareWorker } from './worker/engine-worker.ts';

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);

// The worker loads while the user is still looking for a file, or while a linked one is being found.
keepSpareWorker();
void import('./share/history.ts').then(({ startHistory }) => startHistory());
// It only saves time later, so a failure is of no account.
if (!location.hash && !location.search)
  import('./rehearsal/rehearse.tsx').then(({ rehearse }) => rehearse()).catch(() => {});
