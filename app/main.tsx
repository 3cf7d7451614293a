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

// The worker loads while the user is still looking for a file. Safari has no idle callback.
(window.requestIdleCallback ?? setTimeout)(() => keepSpareWorker());
