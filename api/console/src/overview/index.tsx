import { Button, SegmentedControl } from '@mantine/core';
import { Link } from 'wouter';
import { Counting } from '../definitions/Counting';
import { useDefinitions, type Version } from '../definitions/counts';
import { DefinitionTable } from '../definitions/DefinitionTable';
import { Loaded } from '../ui/Loaded';
import { Page } from '../ui/Page';
import { useUrlState } from '../ui/useUrlState';
import { LoadCharts } from './LoadCharts';
import { useMessages } from './messages';
import { Totals } from './Totals';

/** What needs somebody comes first. */
function byUrgency({ counts: left }: Version, { counts: right }: Version) {
  if (!left || !right) return 0;
  return right.failed - left.failed || right.overdue - left.overdue || right.running - left.running;
}

export default function Overview() {
  const messages = useMessages();
  const [{ period }, setState] = useUrlState({ period: 'hour' });
  const query = useDefinitions();
  return (
    <Page
      title={messages.title}
      badge={<Counting answer={query.data} />}
      actions={
        <SegmentedControl
          aria-label={messages.period}
          size="xs"
          value={period}
          onChange={(chosen) => setState({ period: chosen })}
          data={Object.entries(messages.periods).map(([value, label]) => ({ value, label }))}
        />
      }
    >
      <Loaded query={query}>
        {({ definitions }) => (
          <>
            <Totals definitions={definitions} />
            <LoadCharts period={period} />
            <DefinitionTable title={messages.byDefinition} definitions={definitions.toSorted(byUrgency)}>
              <Button component={Link} href="/definitions">
                {messages.deploy}
              </Button>
            </DefinitionTable>
          </>
        )}
      </Loaded>
    </Page>
  );
}
