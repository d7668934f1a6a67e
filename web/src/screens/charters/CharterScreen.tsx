import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { useParams, useSearchParams } from "react-router";
import { PageHeader } from "../../components/PageHeader";
import { ErrorState, Loading } from "../../components/States";
import { CharterEditor } from "./CharterEditor";
import { charterQuery } from "./queries";

/** `?version=` shows an earlier version, and `?from=` starts a new charter as a copy of another. */
export function CharterScreen() {
  const { t } = useTranslation("charters");
  const name = useParams().name!;
  const [search] = useSearchParams();
  const model = search.get("from");
  const number = Number(search.get("version")) || undefined;
  const latest = useQuery(charterQuery(model ?? name));
  const shown = useQuery(charterQuery(model ?? name, number));

  // What the cache holds may be old, and the form is filled only once.
  const stale = !latest.isFetchedAfterMount && latest.isFetching;
  if (!latest.data || !shown.data || stale) {
    const failed = [latest, shown].find((query) => query.error);
    return (
      <>
        <PageHeader title={name} back={{ to: "/charters", label: t("list.title") }} />
        {failed ? <ErrorState error={failed.error} onRetry={failed.refetch} /> : <Loading />}
      </>
    );
  }
  return (
    <CharterEditor
      key={[name, model, number].join(" ")}
      name={name}
      shown={shown.data}
      latest={model ? undefined : latest.data}
    />
  );
}
