import { notifications } from '@mantine/notifications';
import { useMutation } from '@tanstack/react-query';
import { queryClient } from '../shell/queries';
import { useCommon } from './messages';
import { useErrorText } from './states';

interface Options<Result> {
  /** What to tell on success. */
  done?: string | ((result: Result) => string);
  /** For a caller that shows `error` itself. */
  showsError?: boolean;
}

/** A change on the server. It reports its outcome, and refreshes what is on the screen at once. */
export function useAction<Result, Input = void>(
  act: (input: Input) => Promise<Result>,
  { done, showsError }: Options<Result> = {},
) {
  const common = useCommon();
  const errorText = useErrorText();
  return useMutation({
    mutationFn: act,
    onSuccess(result) {
      if (done) notifications.show({ color: 'green', message: typeof done === 'string' ? done : done(result) });
      void queryClient.invalidateQueries({ stale: true });
    },
    onError(error) {
      if (!showsError)
        notifications.show({ color: 'red', title: common.failed, message: errorText(error), autoClose: false });
    },
  });
}
