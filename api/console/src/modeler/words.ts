import { type Language, useLanguage } from '../shell/i18n';

/** A label in both languages, for what is declared as data. */
export type Words = readonly [english: string, chinese: string];

/** A plain text is the same in each language. */
export const wordsIn = (language: Language, words: Words | string): string =>
  typeof words === 'string' ? words : words[language === 'zh' ? 1 : 0];

export function useWords() {
  const language = useLanguage();
  return (words: Words | string) => wordsIn(language, words);
}
