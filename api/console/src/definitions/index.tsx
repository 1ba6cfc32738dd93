import { useMessages } from '../shell/messages';
import { Page } from '../ui/Page';
import { Panel } from '../ui/Panel';
import { Empty } from '../ui/states';

export default function Definitions() {
  return (
    <Page title={useMessages().areas.definitions}>
      <Panel>
        <Empty />
      </Panel>
    </Page>
  );
}
