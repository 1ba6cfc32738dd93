import { Dropzone } from '@mantine/dropzone';
import { IconFileUpload } from '@tabler/icons-react';
import { navigate } from 'wouter/use-browser-location';
import { Empty } from '../../ui/states';
import { useAction } from '../../ui/useAction';
import { readModel } from '../api';
import { newDraftKey } from '../drafts';
import { parseXml } from '../file/xml';
import { useMessages } from '../messages';
import { urlOf, useDrafts } from '../useDrafts';

/** Opens a file as a draft of its own, so that the one before stays. */
export function useOpenFile(options?: { showsError: boolean }) {
  const t = useMessages();
  const drafts = useDrafts();
  return useAction(async (file: File) => {
    if (/\.(zip|bar)$/i.test(file.name)) throw new Error(t.noArchives);
    const draft = { key: newDraftKey(), fileName: file.name, text: await readModel(file), edited: false };
    parseXml(draft.text);
    drafts.put(draft);
    navigate(urlOf(draft));
  }, options);
}

export function FileDrop() {
  const t = useMessages();
  const openFile = useOpenFile();
  return (
    <Dropzone.FullScreen
      aria-hidden
      multiple={false}
      activateOnKeyboard={false}
      inputProps={{ 'aria-label': t.dropHere }}
      onDrop={([file]) => file && openFile.mutate(file)}
    >
      <Empty icon={IconFileUpload} title={t.dropHere} />
    </Dropzone.FullScreen>
  );
}
