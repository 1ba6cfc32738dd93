import { useSearch } from 'wouter';
import { navigate } from 'wouter/use-browser-location';

/**
 * State that lives in the URL's query, which leaves out what has its default. Setting anything but `page` goes back to
 * the first page.
 *
 *     const [filter, setFilter] = useUrlState({ status: 'running', key: '' });
 *     setFilter({ key: 'order' });
 */
export function useUrlState<Name extends string>(defaults: Record<Name, string>) {
  // This only subscribes: the router decodes the query once too often for a value with a percent sign.
  useSearch();
  const query = new URLSearchParams(location.search);
  const names = Object.keys(defaults) as Name[];
  const state = Object.fromEntries(names.map((name) => [name, query.get(name) ?? defaults[name]]));

  function update(changes: Partial<Record<Name, string | null>>, { replace = false } = {}) {
    const next = new URLSearchParams(location.search);
    next.delete('page');
    for (const name of Object.keys(changes) as Name[]) {
      const value = changes[name];
      if (value == null || value === defaults[name]) next.delete(name);
      else next.set(name, value);
    }
    navigate(`${location.pathname}?${next.toString()}`.replace(/\?$/, ''), { replace });
  }

  return [state as Record<Name, string>, update] as const;
}
