import { IconPlus, IconSearch } from '@tabler/icons-react';
import { DialogButton } from '../ui/DialogButton';
import { useCommon } from '../ui/messages';
import { Panel } from '../ui/Panel';
import { SearchInput } from '../ui/SearchInput';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/useUrlState';
import { useMessages } from './messages';
import { NewUserDialog } from './UserDialog';
import { UserTable } from './UserTable';

export function Users() {
  const t = useMessages();
  const common = useCommon();
  const [filter, setFilter] = useUrlState({ search: '' });
  const actions = (
    <>
      <SearchInput label={t.find.users} value={filter.search} onChange={(search) => setFilter({ search })} mr="auto" />
      <DialogButton leftSection={<IconPlus size={16} />} dialog={(close) => <NewUserDialog onClose={close} />}>
        {t.addUser}
      </DialogButton>
    </>
  );
  return (
    <Panel flush actions={actions}>
      <UserTable filter={filter} empty={<Empty icon={IconSearch} title={common.noMatch} />} />
    </Panel>
  );
}
