import { originOf } from './workingCopy';
import { elementsOf, idOf, tagOf, textOf } from './xml';

/**
 * For each element of the `later` tree that the `earlier` one has too, its counterpart there. Elements are known by
 * their origin, or else by their id. Those with neither, such as `<incoming>`, are known by their text or their order.
 */
export function pair(later: Element, earlier: Element): Map<Element, Element> {
  const pairs = new Map([[later, earlier]]);
  const taken = new Set([earlier]);

  function join(seekers: Element[], candidates: Element[], keyOf: (element: Element) => string | null) {
    const waiting = new Map<string, Element[]>();
    for (const candidate of candidates) {
      const key = taken.has(candidate) ? null : keyOf(candidate);
      if (key !== null) waiting.set(key, [...(waiting.get(key) ?? []), candidate]);
    }
    for (const seeker of seekers) {
      const key = pairs.has(seeker) ? null : keyOf(seeker);
      const found = key === null ? undefined : waiting.get(key)?.shift();
      if (!found) continue;
      pairs.set(seeker, found);
      taken.add(found);
    }
  }

  const all = elementsOf(later);
  for (const keyOf of [originOf, idOf]) join(all, elementsOf(earlier), keyOf);
  const nameless = (parent: Element) => [...parent.children].filter((child) => !idOf(child));
  for (const parent of all) {
    const counterpart = pairs.get(parent);
    if (!counterpart || !parent.firstElementChild) continue;
    join(nameless(parent), nameless(counterpart), (child) => `${tagOf(child)} ${textOf(child)}`);
    join(nameless(parent), nameless(counterpart), tagOf);
  }
  return pairs;
}
