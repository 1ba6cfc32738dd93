import { Avatar, Menu, Text, UnstyledButton, useMantineColorScheme } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconApi, IconCheck, IconKey, IconLock, IconLogout, IconSelector } from '@tabler/icons-react';
import { Link } from 'wouter';
import { useAction } from '../ui/useAction';
import { setLanguage, useLanguage } from './i18n';
import classes from './Layout.module.css';
import { useMessages } from './messages';
import { PasswordDialog } from './PasswordDialog';
import { signOut, useMe } from './session';

function Choice({ label, isChosen, choose }: { label: string; isChosen: boolean; choose: () => void }) {
  const mark = <IconCheck size={16} visibility={isChosen ? 'visible' : 'hidden'} />;
  return (
    <Menu.Item leftSection={mark} aria-current={isChosen} onClick={choose}>
      {label}
    </Menu.Item>
  );
}

function Preferences() {
  const t = useMessages();
  const language = useLanguage();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <>
      <Menu.Label>{t.language}</Menu.Label>
      <Choice label="English" isChosen={language === 'en'} choose={() => setLanguage('en')} />
      <Choice label="中文" isChosen={language === 'zh'} choose={() => setLanguage('zh')} />
      <Menu.Label>{t.appearance}</Menu.Label>
      {(['light', 'dark', 'auto'] as const).map((scheme) => (
        <Choice
          key={scheme}
          label={t.schemes[scheme]}
          isChosen={scheme === colorScheme}
          choose={() => setColorScheme(scheme)}
        />
      ))}
    </>
  );
}

export function AccountMenu({ onFollow }: { onFollow: () => void }) {
  const t = useMessages();
  const me = useMe();
  const name = me.name ?? me.id;
  const [isChangingPassword, passwordDialog] = useDisclosure();
  const leave = useAction(signOut);
  return (
    <>
      <Menu position="top-start" width={220}>
        <Menu.Target>
          <UnstyledButton className={classes.link} aria-label={`${t.account}: ${name}`}>
            <Avatar size={26} variant="filled" color="blue" aria-hidden>
              {[...name][0]?.toUpperCase()}
            </Avatar>
            <Text span truncate flex={1} fw={500}>
              {name}
            </Text>
            <IconSelector size={16} />
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          <Preferences />
          <Menu.Divider />
          {me.mayChangePassword && (
            <Menu.Item leftSection={<IconLock size={16} />} onClick={passwordDialog.open}>
              {t.changePassword}
            </Menu.Item>
          )}
          <Menu.Item component={Link} href="/admin/tokens" onClick={onFollow} leftSection={<IconKey size={16} />}>
            {t.myTokens}
          </Menu.Item>
          <Menu.Item component={Link} href="/admin/api" onClick={onFollow} leftSection={<IconApi size={16} />}>
            {t.apiReference}
          </Menu.Item>
          {me.csrfToken && (
            <Menu.Item leftSection={<IconLogout size={16} />} onClick={() => leave.mutate()}>
              {t.signOut}
            </Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      {isChangingPassword && <PasswordDialog onClose={passwordDialog.close} />}
    </>
  );
}
