import { Modal } from '@mantine/core';
import { useEffect, useState } from 'react';
import { Loaded } from '../ui/Loaded';
import { Layout } from './Layout';
import { useMessages } from './messages';
import { type Me, MeContext, useSession } from './session';
import { SignInPage } from './SignInPage';

function SignInCover() {
  return (
    <Modal.Root
      opened
      fullScreen
      zIndex={1000}
      closeOnEscape={false}
      onClose={() => undefined}
      transitionProps={{ duration: 0 }}
    >
      <Modal.Content aria-label={useMessages().signInTitle} bg="var(--sluice-canvas)">
        <SignInPage />
      </Modal.Content>
    </Modal.Root>
  );
}

/** When a session ends, the sign-in only covers the page, so that a half-drawn model or a typed comment is not lost. */
function Console({ me }: { me: Me | null }) {
  const [owner, setOwner] = useState(me);
  const isAnother = Boolean(me && owner && me.id !== owner.id);
  if (me && me !== owner && !isAnother) setOwner(me);
  useEffect(() => {
    // Nothing that one person saw may show to the next.
    if (isAnother) location.reload();
  }, [isAnother]);

  if (isAnother) return null;
  if (!owner) return <SignInPage />;
  return (
    <MeContext value={owner}>
      <div inert={!me}>
        <Layout />
      </div>
      {!me && <SignInCover />}
    </MeContext>
  );
}

export function Gate() {
  return <Loaded query={useSession()}>{(me) => <Console me={me} />}</Loaded>;
}
