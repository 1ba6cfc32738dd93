import { Tooltip } from '@mantine/core';
import dayjs from 'dayjs';
import { useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { useFormat } from '../ui/format';
import { useMessages } from './messages';
import classes from './Overview.module.css';

const timeLabels = 5;
const secondsADay = 86_400;

export interface Series {
  name: string;
  /** One of the theme's colours. */
  color: string;
  /** One for each time. */
  values: number[];
}

interface Props {
  times: string[];
  stepSeconds: number;
  series: Series[];
  /** Where a click on the bars at that index leads. */
  href?: (index: number) => string;
}

export const inkOf = (color: string) => `var(--mantine-color-${color}-${color === 'gray' ? 5 : 6})`;

/** A round number that is no smaller, and whose half is whole. */
function roundUp(most: number) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most, 1)));
  return Math.max(1, Math.ceil(most / unit / 2)) * 2 * unit;
}

export function BarChart({ times, stepSeconds, series, href }: Props) {
  const messages = useMessages();
  const format = useFormat();
  const [pointed, setPointed] = useState(0);
  const top = roundUp(Math.max(...series.flatMap(({ values }) => values)));
  const pattern = times.length * stepSeconds > secondsADay ? 'MM-DD HH:mm' : 'HH:mm';
  const timeAt = (index: number) => dayjs(times[index]).format(pattern);
  const summary = series.map(({ name, values }) => messages.peak(name, format.number(Math.max(...values))));
  const reading = series.map(({ name, values }) => `${name} ${format.number(values[pointed] ?? 0)}`);

  return (
    <div className={classes.chart} role="img" aria-label={summary.join('; ')}>
      <div className={classes.scale}>
        {[top, top / 2, 0].map((value) => (
          <span key={value}>{format.number(value)}</span>
        ))}
      </div>
      <Tooltip.Floating label={[timeAt(pointed), ...reading].join(' · ')} position="top" offset={16}>
        <div className={classes.plot}>
          {times.map((time, index) => (
            <div
              key={time}
              className={classes.column}
              data-link={href && true}
              onPointerEnter={() => setPointed(index)}
              onClick={href && (() => navigate(href(index)))}
            >
              {series.map(({ name, color, values }) => {
                const height = values[index] ? `max(2px, ${(100 * values[index]) / top}%)` : 0;
                return <div key={name} className={classes.bar} style={{ height, background: inkOf(color) }} />;
              })}
            </div>
          ))}
        </div>
      </Tooltip.Floating>
      <div className={classes.times}>
        {Array.from({ length: timeLabels }, (_, place) => (
          <span key={place}>{timeAt(Math.round((place * (times.length - 1)) / (timeLabels - 1)))}</span>
        ))}
      </div>
    </div>
  );
}
