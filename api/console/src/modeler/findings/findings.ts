import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { check, type Finding, type Verdict } from '../api';
import type { Editor } from '../editor/Editor';
import type { Drawn } from '../editor/model';

export interface Graded extends Finding {
  /** As opposed to a warning. */
  isProblem: boolean;
}

export const useVerdict = (text: string) =>
  useQuery({
    queryKey: ['check', text],
    queryFn: ({ signal }) => check(text, signal),
    staleTime: Infinity,
    gcTime: 0,
    placeholderData: keepPreviousData,
  });

/** Problems first. */
export const findingsOf = (verdict: Verdict | undefined): Graded[] => [
  ...(verdict?.problems ?? []).map((finding) => ({ ...finding, isProblem: true })),
  ...(verdict?.warnings ?? []).map((finding) => ({ ...finding, isProblem: false })),
];

/** Those about elements of the open diagram. */
export function findingsByElement(editor: Editor, verdict: Verdict | undefined): Map<Drawn, Graded[]> {
  const grouped = new Map<Drawn, Graded[]>();
  for (const finding of findingsOf(verdict)) {
    const element = finding.id ? editor.find(finding.id) : undefined;
    if (element) grouped.set(element, [...(grouped.get(element) ?? []), finding]);
  }
  return grouped;
}
