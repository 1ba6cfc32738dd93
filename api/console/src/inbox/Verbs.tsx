import { Button, Menu } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { useState } from 'react';
import { type RequestVerb, requestUrl, useOffer } from './api';
import { useMessages } from './messages';
import { VerbDialog } from './VerbDialog';

interface Props<Verb> {
  verbs: Verb[];
  /** How many are buttons of their own. The rest are in a menu. */
  shown: number;
  onChoose: (verb: Verb) => void;
}

export function Verbs<Verb extends keyof ReturnType<typeof useMessages>['verbs']>({
  verbs,
  shown,
  onChoose,
}: Props<Verb>) {
  const t = useMessages();
  const count = shown > 0 && verbs.length === shown + 1 ? verbs.length : shown;
  return (
    <>
      {verbs.slice(0, count).map((verb) => (
        <Button key={verb} variant="default" onClick={() => onChoose(verb)}>
          {t.verbs[verb]}
        </Button>
      ))}
      {verbs.length > count && (
        <Menu position="bottom-end" width={190}>
          <Menu.Target>
            <Button variant="default" rightSection={<IconChevronDown size={15} />}>
              {t.more}
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            {verbs.slice(count).map((verb) => (
              <Menu.Item key={verb} py={10} onClick={() => onChoose(verb)}>
                {t.verbs[verb]}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      )}
    </>
  );
}

/** What the person can do with the request as a whole. */
export function RequestVerbs({ id }: { id: string }) {
  const [verb, setVerb] = useState<RequestVerb | null>(null);
  return (
    <>
      <Verbs verbs={useOffer(id).data?.actions ?? []} shown={2} onChoose={setVerb} />
      {verb && <VerbDialog verb={verb} url={requestUrl(id)} onClose={() => setVerb(null)} />}
    </>
  );
}
