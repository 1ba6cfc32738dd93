import { createContext, useContext } from 'react';
import type { Editor } from '../editor/Editor';
import type { Drawn } from '../editor/model';

/** The element whose properties are shown. */
export const SubjectContext = createContext<{ editor: Editor; element: Drawn } | null>(null);

export const useSubject = () => useContext(SubjectContext)!;

const keys = new WeakMap<object, number>();
let count = 0;

/** A React key that lasts as long as the object, whose id may be what is being typed. */
export function keyOf(thing: object): string {
  if (!keys.has(thing)) keys.set(thing, ++count);
  return String(keys.get(thing));
}
