import { type RefObject, useEffect, useState, useSyncExternalStore } from 'react';
import { useLanguage } from '../../shell/i18n';
import { Editor } from './Editor';

/** Opens the text in the container. There is neither an editor nor an error while it loads. */
export function useEditor(container: RefObject<HTMLElement | null>, text: string) {
  const [state, setState] = useState<{ editor?: Editor; error?: Error }>({});
  const language = useLanguage();

  useEffect(() => {
    if (!container.current) return;
    const editor = new Editor(container.current);
    const loading = editor.load(text).then(
      () => setState({ editor }),
      (error: Error) => setState({ error }),
    );
    // Later, so that the last changes can still be saved.
    return () => void loading.then(() => setTimeout(() => editor.bpmn.destroy()));
  }, [container, text]);

  useEffect(() => state.editor?.setLanguage(language), [state.editor, language]);
  return state;
}

/** Renders the component again after each change of the model or the selection. */
export const useRevision = (editor: Editor) => useSyncExternalStore(editor.subscribe, () => editor.revision);
