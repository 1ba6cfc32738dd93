import { Alert, Button, Center, Paper, PasswordInput, Stack, Text, TextInput, Title } from '@mantine/core';
import { useDocumentTitle, useInputState } from '@mantine/hooks';
import { IconLanguage } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { FormEvent } from 'react';
import { useErrorText } from '../ui/states';
import { ApiError } from './http';
import { setLanguage, useLanguage } from './i18n';
import logo from './logo.svg';
import { useMessages } from './messages';
import { signIn } from './session';

function SignInForm() {
  const t = useMessages();
  const errorText = useErrorText();
  const [user, setUser] = useInputState('');
  const [password, setPassword] = useInputState('');
  const {
    mutate,
    data: isSignedIn,
    error,
    isPending,
  } = useMutation({ mutationFn: () => signIn(user.trim(), password) });

  function submit(event: FormEvent) {
    event.preventDefault();
    mutate();
  }

  return (
    <Stack component="form" onSubmit={submit}>
      <TextInput
        label={t.user}
        value={user}
        onChange={setUser}
        size="md"
        autoComplete="username"
        autoCapitalize="none"
        required
        withAsterisk={false}
        autoFocus
        data-autofocus
      />
      <PasswordInput
        label={t.password}
        value={password}
        onChange={setPassword}
        size="md"
        autoComplete="current-password"
        required
        withAsterisk={false}
      />
      {error && (
        <Alert color="red">
          {error instanceof ApiError && error.status === 401 ? t.wrongPassword : errorText(error)}
        </Alert>
      )}
      {isSignedIn === false && <Alert color="red">{t.cookieRefused}</Alert>}
      <Button type="submit" size="md" mt="xs" loading={isPending}>
        {t.signIn}
      </Button>
    </Stack>
  );
}

/** Stands in for any page until someone signs in, so that a link leads where it should afterwards. */
export function SignInPage() {
  const t = useMessages();
  const other = useLanguage() === 'zh' ? 'en' : 'zh';
  useDocumentTitle(t.signInTitle);
  return (
    <Center component="main" mih="92dvh" p="md">
      <Stack w={400} align="center" gap="xs">
        <img src={logo} alt="" width={52} height={52} />
        <Title mt="xs">{t.signInTitle}</Title>
        <Text c="dimmed">{t.tagline}</Text>
        <Paper withBorder shadow="xs" p="xl" my="md" w="100%">
          <SignInForm />
        </Paper>
        <Button
          variant="subtle"
          color="gray"
          leftSection={<IconLanguage size={16} />}
          onClick={() => setLanguage(other)}
        >
          {other === 'zh' ? '中文' : 'English'}
        </Button>
      </Stack>
    </Center>
  );
}
