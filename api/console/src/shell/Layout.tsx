import { AppShell, Burger, Group } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { Suspense } from 'react';
import { Link, Redirect, useLocation } from 'wouter';
import { Loading } from '../ui/states';
import { AccountMenu } from './AccountMenu';
import { type Area, areaAt, areas, codeOf, holds } from './areas';
import { CrashBoundary, Forbidden, NotFound } from './dead-ends';
import classes from './Layout.module.css';
import { useLiveRefresh } from './live';
import logo from './logo.svg';
import { useMessages } from './messages';
import { useMe } from './session';

function Brand() {
  return (
    <Link href="/" className={classes.brand}>
      <img src={logo} alt="" width={28} height={28} />
      Sluice
    </Link>
  );
}

function Links({ onFollow }: { onFollow: () => void }) {
  const t = useMessages();
  const me = useMe();
  const current = areaAt(useLocation()[0]);
  // Others reach their tokens and the API reference through the account menu.
  const shown = areas.filter(({ name, needs }) => holds(me, name === 'admin' ? 'administrator' : needs));
  return shown.map(({ name, path, Icon }) => (
    <Link
      key={name}
      href={path}
      onClick={onFollow}
      className={classes.link}
      aria-current={name === current?.name ? 'page' : undefined}
    >
      <Icon size={19} stroke={1.7} />
      {t.areas[name]}
    </Link>
  ));
}

function Connection() {
  const t = useMessages();
  const isConnected = useLiveRefresh();
  return (
    <div role="status" className={classes.connection} data-lost={!isConnected || undefined}>
      {isConnected ? t.live : t.reconnecting}
    </div>
  );
}

function Pages({ area }: { area: Area }) {
  const { data: code } = useQuery(codeOf(area));
  return code ? <code.default /> : <Loading />;
}

function CurrentArea() {
  const me = useMe();
  const area = areaAt(useLocation()[0]);
  if (!area) return <NotFound />;
  if (area.needs && !holds(me, area.needs)) {
    return area.path === '/' ? <Redirect to="/inbox" replace /> : <Forbidden needs={area.needs} />;
  }
  return (
    <CrashBoundary key={area.name}>
      <Suspense fallback={<Loading />}>
        <Pages area={area} />
      </Suspense>
    </CrashBoundary>
  );
}

export function Layout() {
  const t = useMessages();
  const [isOpen, { toggle, close }] = useDisclosure();
  return (
    <AppShell
      header={{ height: { base: 52, sm: 0 } }}
      navbar={{ width: 200, breakpoint: 'sm', collapsed: { mobile: !isOpen } }}
      padding={{ base: 'sm', sm: 'lg' }}
      withBorder={false}
    >
      <a href="#content" className={classes.skip}>
        {t.skip}
      </a>
      <AppShell.Header hiddenFrom="sm" className={classes.bar}>
        <Group h="100%" px="sm" justify="space-between">
          <Brand />
          <Burger
            opened={isOpen}
            onClick={toggle}
            size="sm"
            color="white"
            aria-label={t.navigation}
            aria-expanded={isOpen}
          />
        </Group>
      </AppShell.Header>
      <AppShell.Navbar
        className={`${classes.bar} ${classes.navbar}`}
        aria-label={t.navigation}
        data-open={isOpen || undefined}
      >
        <AppShell.Section visibleFrom="sm" px={8} pt={8} pb="lg">
          <Brand />
        </AppShell.Section>
        <AppShell.Section grow>
          <Links onFollow={close} />
        </AppShell.Section>
        <Connection />
        <AccountMenu onFollow={close} />
      </AppShell.Navbar>
      <AppShell.Main id="content" tabIndex={-1} className={classes.main}>
        <CurrentArea />
      </AppShell.Main>
    </AppShell>
  );
}
