import { Button, Text } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { IconCode, IconDownload, IconFilePlus, IconFolderOpen, IconRocket, IconTrash } from '@tabler/icons-react';
import { useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { FormDialog } from '../../ui/FormDialog';
import { saveFile } from '../../ui/saveFile';
import { type Draft, newDraftKey } from '../drafts';
import { useMessages } from '../messages';
import { urlOf, useDrafts } from '../useDrafts';
import { DeployDialog } from './DeployDialog';
import { FileDrop } from './FileDrop';
import { OpenDialog } from './OpenDialog';
import { SourceDialog } from './SourceDialog';

interface Props {
  draft: Draft;
  fileName: string;
  tenantId?: string;
  /** Gives the model's text, once the draft has it too. */
  current: () => Promise<string>;
  onReplaced: () => void;
}

type Dialog = 'open' | 'source' | 'deploy' | 'discard';

export function FileActions({ draft, fileName, tenantId, current, onReplaced }: Props) {
  const t = useMessages();
  const drafts = useDrafts();
  const [dialog, setDialog] = useState<{ name: Dialog; text: string }>();
  const show = (name: Dialog) => () => void current().then((text) => setDialog({ name, text }));
  const close = () => setDialog(undefined);
  const download = () => void current().then((text) => saveFile(fileName, text));
  const startNew = () => navigate(urlOf({ key: newDraftKey() }));
  useHotkeys([['mod+S', download]], []);

  function replace(text: string) {
    drafts.put({ ...draft, text, edited: true });
    onReplaced();
  }

  function discard() {
    drafts.remove(draft.key);
    onReplaced();
    return Promise.resolve();
  }

  const buttons = [
    { label: t.startNew, Icon: IconFilePlus, onClick: startNew },
    { label: t.open, Icon: IconFolderOpen, onClick: show('open') },
    { label: 'XML', Icon: IconCode, onClick: show('source') },
    { label: t.download, Icon: IconDownload, onClick: download },
  ];
  return (
    <>
      {draft.edited && (
        <Button variant="subtle" color="gray" leftSection={<IconTrash size={16} />} onClick={show('discard')}>
          {t.discard}
        </Button>
      )}
      {buttons.map(({ label, Icon, onClick }) => (
        <Button key={label} variant="default" leftSection={<Icon size={16} />} onClick={onClick}>
          {label}
        </Button>
      ))}
      <Button leftSection={<IconRocket size={16} />} onClick={show('deploy')}>
        {t.deploy}
      </Button>
      <FileDrop />
      {dialog?.name === 'open' && <OpenDialog onClose={close} />}
      {dialog?.name === 'source' && <SourceDialog text={dialog.text} onApply={replace} onClose={close} />}
      {dialog?.name === 'deploy' && (
        <DeployDialog draft={{ ...draft, fileName, text: dialog.text }} tenantId={tenantId} onClose={close} />
      )}
      {dialog?.name === 'discard' && (
        <FormDialog title={t.discardTitle} submit={t.discard} danger onSubmit={discard} onClose={close}>
          <Text>{t.discardHint}</Text>
        </FormDialog>
      )}
    </>
  );
}
