import { useSearchParams, type NavigateOptions } from "react-router";

const LAST_PAGE = 1_000_000;

/** A screen's filters and page, kept in the address so that a reload or a link gives the same view. */
export function useAddress() {
  const [params, setParams] = useSearchParams();
  const page = Number(params.get("page"));
  return {
    page: Number.isInteger(page) && page > 1 && page <= LAST_PAGE ? page : 1,
    get: (name: string) => params.get(name) || undefined,
    oneOf: <Value extends string>(name: string, values: readonly Value[]) =>
      values.find((value) => value === params.get(name)),
    /** Goes back to the first page, unless it is given one. */
    change: (changes: Record<string, string | number | undefined>, options?: NavigateOptions) => {
      const merged = Object.entries({ ...Object.fromEntries(params), page: 1, ...changes });
      const kept = merged.filter(([name, value]) => value && !(name === "page" && value === 1));
      setParams(Object.fromEntries(kept.map(([name, value]) => [name, String(value)])), options);
    },
  };
}
