import type { ReactNode } from 'react';
import { Banner } from './Banner.tsx';
import { dismissNotice, type Notice, useNotices } from './notices.ts';

function act(notice: Notice): void {
  dismissNotice(notice);
  notice.action?.run();
}

export function NoticeList(): ReactNode {
  return useNotices((state) => state.notices).map((notice) => (
    <Banner key={notice.message} tone={notice.tone} message={notice.message} onDismiss={() => dismissNotice(notice)}>
      {notice.action && (
        <button type="button" className="button" onClick={() => act(notice)}>
          {notice.action.label}
        </button>
      )}
    </Banner>
  ));
}
