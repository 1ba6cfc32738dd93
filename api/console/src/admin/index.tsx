import { useMessages } from '../shell/messages';
import { Page } from '../ui/Page';
import { Panel } from '../ui/Panel';
import { Empty } from '../ui/states';

export default function Admin() {
  return (
    <Page title={useMessages().areas.admin}>
      <Panel>
        <Empty />
      </Panel>
    </Page>
  );
}
