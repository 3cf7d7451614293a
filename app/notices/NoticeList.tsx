import type { ReactElement, ReactNode } from 'react';
import { reopenAction } from '../file/reopen.ts';
import { Banner } from './Banner.tsx';
import { dismissNotice, type Notice, useNotices } from './notices.ts';

function NoticeBanner({ notice }: { notice: Notice }): ReactElement {
  const { tone, message, action = reopenAction(message) } = notice;
  function act(): void {
    dismissNotice(notice);
    action?.run();
  }
  return (
    <Banner tone={tone} message={message} onDismiss={() => dismissNotice(notice)}>
      {action && (
        <button type="button" className="button" onClick={act}>
          {action.label}
        </button>
      )}
    </Banner>
  );
}

export function NoticeList(): ReactNode {
  return useNotices((state) => state.notices).map((notice) => <NoticeBanner key={notice.message} notice={notice} />);
}
