import 'dayjs/locale/zh-cn';

import { localStorageColorSchemeManager, MantineProvider } from '@mantine/core';
import { DatesProvider } from '@mantine/dates';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { setNonce } from 'get-nonce';
import { useEffect, useMemo } from 'react';
import { useCommon } from '../ui/messages';
import { Gate } from './Gate';
import { localeOf, useLanguage } from './i18n';
import { queryClient } from './queries';
import { cssVariables, theme } from './theme';

// The content security policy admits only style elements that carry the nonce of this page load.
const nonce = document.querySelector<HTMLElement>('[nonce]')?.nonce ?? '';
setNonce(nonce);

const schemeManager = localStorageColorSchemeManager({ key: 'sluice-scheme' });

/** Mantine leaves its close buttons without a name. */
function useLabelledTheme() {
  const { close } = useCommon();
  return useMemo(() => {
    const CloseButton = { defaultProps: { 'aria-label': close } };
    return { ...theme, components: { ...theme.components, CloseButton } };
  }, [close]);
}

export function App() {
  const language = useLanguage();
  useEffect(() => {
    document.documentElement.lang = localeOf(language);
  }, [language]);
  return (
    <MantineProvider
      theme={useLabelledTheme()}
      cssVariablesResolver={cssVariables}
      colorSchemeManager={schemeManager}
      defaultColorScheme="auto"
      getStyleNonce={() => nonce}
    >
      <DatesProvider settings={{ locale: localeOf(language).toLowerCase() }}>
        <QueryClientProvider client={queryClient}>
          <Notifications />
          <Gate />
        </QueryClientProvider>
      </DatesProvider>
    </MantineProvider>
  );
}
