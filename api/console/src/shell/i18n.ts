import { useSyncExternalStore } from 'react';

export type Language = 'en' | 'zh';

const storageKey = 'sluice-language';

/** The tag for `Intl` and for the `lang` attribute. */
export const localeOf = (language: Language) => (language === 'zh' ? 'zh-CN' : 'en');

const stored = (): Language =>
  (localStorage.getItem(storageKey) ?? navigator.language).startsWith('zh') ? 'zh' : 'en';

const listeners = new Set<() => void>();
let current = stored();

function announce() {
  current = stored();
  listeners.forEach((listener) => listener());
}

// Other tabs follow the choice.
addEventListener('storage', announce);

export function setLanguage(language: Language) {
  localStorage.setItem(storageKey, language);
  announce();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useLanguage = () => useSyncExternalStore(subscribe, () => current);

/**
 * Makes the hook that gives an area its messages in the chosen language. A message with values is a function.
 *
 *     export const useMessages = defineMessages({
 *       en: { title: 'Jobs', retried: (count: number) => `${count} retried` },
 *       zh: { title: '作业', retried: (count) => `已重试 ${count} 个` },
 *     });
 */
export function defineMessages<Messages>(messages: { en: Messages; zh: NoInfer<Messages> }): () => Messages {
  return function useMessages() {
    return messages[useLanguage()];
  };
}
