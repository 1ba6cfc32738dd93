import { useMessages } from '../shell/messages';
import { Page } from '../ui/Page';
import { Panel } from '../ui/Panel';
import { Empty } from '../ui/states';

export default function Instances() {
  return (
    <Page title={useMessages().areas.instances}>
      <Panel>
        <Empty />
      </Panel>
    </Page>
  );
}
