import { useMessages } from '../shell/messages';
import { Page } from '../ui/Page';
import { Panel } from '../ui/Panel';
import { Empty } from '../ui/states';

export default function Inbox() {
  return (
    <Page title={useMessages().areas.inbox}>
      <Panel>
        <Empty />
      </Panel>
    </Page>
  );
}
