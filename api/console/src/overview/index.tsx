import { useMessages } from '../shell/messages';
import { Page } from '../ui/Page';
import { Panel } from '../ui/Panel';
import { Empty } from '../ui/states';

export default function Overview() {
  return (
    <Page title={useMessages().areas.overview}>
      <Panel>
        <Empty />
      </Panel>
    </Page>
  );
}
