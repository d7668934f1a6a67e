import { AppShell, Box, Burger, Button, Group } from "@mantine/core";
import { useDisclosure, useMediaQuery } from "@mantine/hooks";
import { ModalsProvider } from "@mantine/modals";
import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Outlet, useLocation } from "react-router";
import { Account } from "./Account";
import { Brand } from "./Brand";
import { Navigation } from "./Navigation";
import { Preferences } from "./Preferences";
import classes from "./Shell.module.css";

export function Shell() {
  const { t } = useTranslation();
  const [menuOpen, menu] = useDisclosure();
  const wide = useMediaQuery("(min-width: 62em)", true, { getInitialValueInEffect: false });
  const main = useRef<HTMLElement>(null);
  const { pathname } = useLocation();
  const shownPath = useRef(pathname);

  useEffect(() => {
    if (shownPath.current === pathname) return;
    shownPath.current = pathname;
    window.scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [pathname]);

  return (
    <ModalsProvider labels={{ confirm: t("confirm"), cancel: t("cancel") }}>
      <AppShell
        header={{ height: 56, collapsed: wide }}
        navbar={{ width: 232, breakpoint: "md", collapsed: { mobile: !menuOpen } }}
        padding={wide ? "xl" : "md"}
        transitionDuration={0}
        className={classes.shell}
      >
        <Button className={classes.skip} onClick={() => main.current?.focus()}>
          {t("nav.skip")}
        </Button>
        {!wide && (
          <AppShell.Header>
            <Group h="100%" px="md" justify="space-between">
              <Brand />
              <Burger
                size="sm"
                opened={menuOpen}
                onClick={menu.toggle}
                aria-label={t("nav.menu")}
                aria-expanded={menuOpen}
              />
            </Group>
          </AppShell.Header>
        )}
        <AppShell.Navbar p="sm" aria-label={t("nav.label")} inert={!wide && !menuOpen}>
          <Box visibleFrom="md" px="sm" pt="md" pb="xl">
            <Brand />
          </Box>
          <AppShell.Section grow className={classes.links}>
            <Navigation onNavigate={menu.close} />
          </AppShell.Section>
          <Account />
          <Preferences />
        </AppShell.Navbar>
        <AppShell.Main ref={main} tabIndex={-1} inert={!wide && menuOpen}>
          <Box maw={1320} mx="auto">
            <Outlet />
          </Box>
        </AppShell.Main>
      </AppShell>
    </ModalsProvider>
  );
}
