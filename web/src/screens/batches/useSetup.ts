import { randomId, useSessionStorage } from "@mantine/hooks";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { del, get, set } from "idb-keyval";
import type { Setup } from "./setup";

const SLOT = "evenhand.upload";

interface Held {
  id: string;
  file: File;
}

/** The file that is being set up, and the choices made for it. Both outlive a reload of the tab. */
export function useSetup() {
  const client = useQueryClient();
  const [setup, setSetup, clearSetup] = useSessionStorage<Setup | undefined>({
    key: SLOT,
    getInitialValueInEffect: false,
  });
  // A browser that refuses storage costs only the file's survival of a reload.
  const forget = () => del(SLOT).catch(() => undefined);
  const held = useQuery({
    queryKey: [SLOT],
    queryFn: async () => {
      const stored = await get<Held>(SLOT).catch(() => undefined);
      if (!setup) await forget();
      return stored && stored.id === setup?.id ? stored : null;
    },
    staleTime: Infinity,
    networkMode: "always",
    structuralSharing: false,
  });

  async function choose(chosen: File) {
    // A copy, as a browser can no longer read a file that has been saved again.
    const file = new File([await chosen.arrayBuffer()], chosen.name);
    const id = randomId("") + randomId("");
    await set(SLOT, { id, file } satisfies Held).catch(() => undefined);
    client.setQueryData([SLOT], { id, file });
    const extras = { anonymize: true, correct: false };
    setSetup({ id, reading: {}, job: "validate", extras, charter: "default", target: "", dropped: null });
  }

  function discard() {
    clearSetup();
    client.setQueryData([SLOT], null);
    void forget();
  }

  return {
    loading: held.isPending,
    pending: setup && held.data ? { setup, file: held.data.file } : undefined,
    change: (changes: Partial<Setup>) => setSetup((before) => before && { ...before, ...changes }),
    choose,
    discard,
  };
}
