import { useMessages } from '../shell/messages';
import { Page } from '../ui/Page';
import { Panel } from '../ui/Panel';
import { Empty } from '../ui/states';

export default function Modeler() {
  return (
    <Page title={useMessages().areas.modeler}>
      <Panel>
        <Empty />
      </Panel>
    </Page>
  );
}
