import dayjs from 'dayjs';
import { useMemo } from 'react';
import { localeOf, useLanguage } from '../shell/i18n';
import { useCommon } from './messages';

export type Instant = string | number | Date;

const units = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

/** Numbers and times in the chosen language and the browser's time zone. */
export function useFormat() {
  const locale = localeOf(useLanguage());
  const names = useCommon().units;
  return useMemo(() => {
    const numbers = new Intl.NumberFormat(locale, { maximumFractionDigits: 1 });
    const relatives = new Intl.RelativeTimeFormat(locale, { numeric: 'auto' });
    return {
      number: (value: number) => numbers.format(value),
      time: (instant: Instant) => dayjs(instant).format('YYYY-MM-DD HH:mm:ss'),

      /** Such as `3 minutes ago`. */
      relative(instant: Instant, now = Date.now()) {
        const ms = dayjs(instant).valueOf() - now;
        const [unit, size] = units.find(([, each]) => Math.abs(ms) >= each) ?? units[3];
        return relatives.format(Math.trunc(ms / size), unit);
      },

      /** In its two largest units, such as `2 h 5 min`. */
      duration(ms: number) {
        const largest = units.findIndex(([, size]) => ms >= size);
        if (largest < 0) return `${Math.round(ms)} ${names.millisecond}`;
        const parts = units.map(([unit, size], index) => ({
          unit,
          count: Math.floor((ms % (units[index - 1]?.[1] ?? Infinity)) / size),
        }));
        return parts
          .slice(largest, largest + 2)
          .filter(({ count }) => count > 0)
          .map(({ unit, count }) => `${count} ${names[unit]}`)
          .join(' ');
      },

      bytes(count: number) {
        const power = Math.min(4, Math.floor(Math.log10(Math.max(count, 1)) / 3));
        return `${numbers.format(count / 1000 ** power)} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
      },
    };
  }, [locale, names]);
}
