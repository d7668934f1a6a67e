import { MantineProvider } from "@mantine/core";
import { Notifications } from "@mantine/notifications";
import { QueryClientProvider } from "@tanstack/react-query";
import { setNonce } from "get-nonce";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { RouterProvider } from "react-router/dom";
import { queryClient } from "../api/queries";
import { router } from "./router";
import { cssVariablesResolver, theme } from "./theme";

// The server's policy lets in only the style tags that carry this: Mantine's, and those that lock scrolling.
const nonce = document.querySelector<HTMLMetaElement>("meta[name=csp-nonce]")!.content;
setNonce(nonce);

export function App() {
  const close = useTranslation().t("close");
  const translatedTheme = useMemo(
    () => ({ ...theme, components: { ...theme.components, CloseButton: { defaultProps: { "aria-label": close } } } }),
    [close],
  );
  return (
    <MantineProvider
      theme={translatedTheme}
      cssVariablesResolver={cssVariablesResolver}
      defaultColorScheme="auto"
      getStyleNonce={() => nonce}
    >
      <QueryClientProvider client={queryClient}>
        <Notifications limit={3} />
        <RouterProvider router={router} />
      </QueryClientProvider>
    </MantineProvider>
  );
}
