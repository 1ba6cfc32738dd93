import { Select } from '@mantine/core';
import { useEffect, useState } from 'react';
import { unescapeId } from '../../diagram/ids';
import { useLanguage } from '../../shell/i18n';
import { useUrlState } from '../../ui/useUrlState';
import type { Editor } from '../editor/Editor';
import { type Drawn, isA, partAt, partOf } from '../editor/model';
import { typeName } from '../editor/translate';
import { useMessages } from '../messages';
import { shownId, titleOf } from '../properties/references';

const MAX_LISTED = 200;

/** Such as `User task · Sign`. */
export function useCaption() {
  const language = useLanguage();
  return (element: Drawn) => {
    const part = partOf(element);
    const ends = [partAt(part, 'sourceRef'), partAt(part, 'targetRef')];
    const title = isA(part, 'SequenceFlow') && !part.get('name') ? ends.map(titleOf).join(' → ') : titleOf(part);
    return `${typeName(language, part.$type)} · ${title}`;
  };
}

/** The selection starts as the URL's `node`, and the URL then follows it. */
function useNodeInUrl(editor: Editor) {
  const [{ node }, setUrl] = useUrlState({ node: '' });
  const [first] = useState(node);
  useEffect(() => void (first && editor.reveal(first)), [editor, first]);
  useEffect(() => {
    const { selected } = editor;
    const id = selected?.parent ? shownId(partOf(selected)) : '';
    if (id !== node) setUrl({ node: id }, { replace: true });
  });
}

/** Names the selected element, and selects another without a mouse. */
export function ElementChoice({ editor }: { editor: Editor }) {
  const t = useMessages();
  const caption = useCaption();
  useNodeInUrl(editor);
  const { selected } = editor;
  const elements = [editor.root, ...editor.elements];
  return (
    <Select
      size="xs"
      aria-label={t.element}
      searchable
      limit={MAX_LISTED}
      allowDeselect={false}
      selectFirstOptionOnChange
      styles={{ input: { fontWeight: 600, textOverflow: 'ellipsis' } }}
      data={elements.map((element) => ({ value: element.id, label: caption(element) }))}
      value={selected?.id ?? null}
      onFocus={(event) => event.target.select()}
      onChange={(id) => id && void editor.reveal(unescapeId(id))}
    />
  );
}
