import { useDebouncedCallback, useWindowEvent } from '@mantine/hooks';
import { useEffect, useMemo, useState } from 'react';
import { path } from '../shell/http';
import { useMe } from '../shell/session';
import { type Draft, Drafts } from './drafts';
import type { Editor } from './editor/Editor';

const SAVE_DELAY_MS = 300;

export function useDrafts(): Drafts {
  const { id } = useMe();
  return useMemo(() => new Drafts(id), [id]);
}

export const urlOf = ({ key, isOfDefinition }: Pick<Draft, 'key' | 'isOfDefinition'>) =>
  isOfDefinition ? path`/modeler/${key}` : path`/modeler?draft=${key}`;

/** Keeps the draft up to date with the editor: soon after each change, and at once when the person leaves. */
export function useAutosave(editor: Editor | undefined, opened: Draft) {
  const drafts = useDrafts();
  const [saved, setSaved] = useState({ text: opened.text, edited: opened.edited, isKept: true });

  const save = useDebouncedCallback(
    async () => {
      const text = (await editor?.save()) ?? opened.text;
      if (text === saved.text) return;
      const edited = opened.edited || text !== opened.text;
      setSaved({ text, edited, isKept: drafts.put({ ...opened, text, edited }) });
    },
    { delay: SAVE_DELAY_MS, flushOnUnmount: true },
  );

  useEffect(() => void editor?.bpmn.on('commandStack.changed', () => save()), [editor, save]);
  useWindowEvent('pagehide', () => save.flush());

  /** The text of this moment. */
  async function current(): Promise<string> {
    save.flush();
    return (await editor?.save()) ?? opened.text;
  }

  return { ...saved, current };
}
