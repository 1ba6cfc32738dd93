import { Anchor, SimpleGrid, Text } from '@mantine/core';
import { Link } from 'wouter';
import { useCounted } from '../definitions/counts';
import { instancesHref } from '../instances/links';
import { useFormat } from '../ui/format';
import { Loaded } from '../ui/Loaded';
import { Panel } from '../ui/Panel';
import { BarChart, inkOf, type Series } from './BarChart';
import { useMessages } from './messages';
import classes from './Overview.module.css';

type Measure = 'started' | 'ended' | 'jobs' | 'deadLetters';

interface Load {
  complete: boolean;
  jobs: number;
  deadLetters: number;
  stepSeconds: number;
  points: ({ time: string } & Record<Measure, number>)[];
}

const colors: Record<Measure, string> = { started: 'blue', ended: 'green', jobs: 'violet', deadLetters: 'red' };

function Legend({ series, figure, href }: { series: Series; figure: number; href?: string }) {
  const content = (
    <>
      <span className={classes.swatch} style={{ background: inkOf(series.color) }} />
      {series.name} <b>{useFormat().number(figure)}</b>
    </>
  );
  return href ? (
    <Anchor component={Link} href={href} c="inherit" ml="sm">
      {content}
    </Anchor>
  ) : (
    <Text ml="sm">{content}</Text>
  );
}

function Charts({ load }: { load: Load }) {
  const messages = useMessages();
  const times = load.points.map(({ time }) => time);
  const seriesOf = (measure: Measure): Series => ({
    name: messages[measure],
    color: colors[measure],
    values: load.points.map((point) => point[measure]),
  });
  const [started, ended] = [seriesOf('started'), seriesOf('ended')];
  const [jobs, deadLetters] = [seriesOf('jobs'), seriesOf('deadLetters')];
  const sum = ({ values }: Series) => values.reduce((total, value) => total + value, 0);
  const startedAt = (index: number) => instancesHref({ startedAfter: times[index], startedBefore: times[index + 1] });

  return (
    <SimpleGrid cols={{ base: 1, md: 2 }}>
      <Panel
        title={messages.throughput}
        actions={
          <>
            <Legend series={started} figure={sum(started)} href={instancesHref({ startedAfter: times[0] })} />
            <Legend series={ended} figure={sum(ended)} href={instancesHref({ endedAfter: times[0] })} />
          </>
        }
      >
        <BarChart times={times} stepSeconds={load.stepSeconds} series={[started, ended]} href={startedAt} />
      </Panel>
      <Panel
        title={messages.backlog}
        actions={
          <>
            <Legend series={jobs} figure={load.jobs} href={instancesHref({ state: 'queued' })} />
            <Legend series={deadLetters} figure={load.deadLetters} href="/repair" />
          </>
        }
      >
        <BarChart times={times} stepSeconds={load.stepSeconds} series={[jobs, deadLetters]} />
      </Panel>
    </SimpleGrid>
  );
}

export function LoadCharts({ period }: { period: string }) {
  return <Loaded query={useCounted<Load>('/api/v1/load', { period })}>{(load) => <Charts load={load} />}</Loaded>;
}
