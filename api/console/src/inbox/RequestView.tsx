import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { path } from '../shell/http';
import { Loaded } from '../ui/Loaded';
import { Panel } from '../ui/Panel';
import { type Request, useHistory } from './api';
import { Comments } from './Comments';
import classes from './Inbox.module.css';
import { useMessages } from './messages';
import { RequestFacts } from './RequestFacts';
import { Timeline } from './Timeline';

/** A request with its timeline and comments. The children, such as a task's form, follow what was asked for. */
export function RequestView({ request, children }: { request: Request; children?: ReactNode }) {
  const t = useMessages();
  const history = useHistory(request.id);
  return (
    <div className={classes.columns}>
      <Stack>
        <Panel title={t.request}>
          <RequestFacts request={request} />
        </Panel>
        {children}
      </Stack>
      <Panel title={t.timeline} className={classes.timeline}>
        <Loaded query={history}>{(loaded) => <Timeline history={loaded} />}</Loaded>
      </Panel>
      <Comments
        url={path`/process-api/history/historic-process-instances/${request.id}/comments`}
        isOpen={!request.endTime && request.status !== 'SUSPENDED'}
      />
    </div>
  );
}
