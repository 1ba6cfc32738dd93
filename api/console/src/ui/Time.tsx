import { useEffect, useState } from 'react';
import { useFormat } from './format';

/** The present, for what counts up or down. */
export function useNow(everyMs = 1000) {
  const [now, setNow] = useState(Date.now);
  // Mantine's useInterval starts afresh at each render, so it never fires while live updates come faster than it.
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

function Relative({ value }: { value: string }) {
  return useFormat().relative(value, useNow());
}

/** An ISO 8601 time, or a dash if there is none. */
export function Time({ value, relative }: { value: string | null | undefined; relative?: boolean }) {
  const format = useFormat();
  if (!value) return '–';
  return (
    <time
      dateTime={value}
      title={relative ? format.time(value) : format.relative(value)}
      style={{ whiteSpace: 'nowrap' }}
    >
      {relative ? <Relative value={value} /> : format.time(value)}
    </time>
  );
}
