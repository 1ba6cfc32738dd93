import type { ReactNode } from 'react';
import { usePathname } from 'wouter/use-browser-location';

/**
 * A route whose path ends in an id, for use in a Switch. The router's own parameters are only half decoded, which
 * garbles an id with a colon, slash or percent sign.
 *
 *     <IdRoute path="/instances/:id">{(id) => <InstancePage id={id} />}</IdRoute>
 */
export function IdRoute({ children }: { path: string; children: (id: string) => ReactNode }) {
  return children(decodeURIComponent(usePathname().replace(/\/$/, '').split('/').pop() ?? ''));
}
