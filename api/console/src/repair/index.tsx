import { useMessages } from '../shell/messages';
import { Page } from '../ui/Page';
import { Panel } from '../ui/Panel';
import { Empty } from '../ui/states';

export default function Repair() {
  return (
    <Page title={useMessages().areas.repair}>
      <Panel>
        <Empty />
      </Panel>
    </Page>
  );
}
