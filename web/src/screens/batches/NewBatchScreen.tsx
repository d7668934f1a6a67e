import { useTranslation } from "react-i18next";
import { PageHeader } from "../../components/PageHeader";
import { Loading } from "../../components/States";
import { notifyError } from "../../lib/notify";
import { FileDrop } from "./FileDrop";
import { SetupForm } from "./SetupForm";
import { useSetup } from "./useSetup";

export function NewBatchScreen() {
  const { t } = useTranslation("batches");
  const { loading, pending, choose, change, discard } = useSetup();
  return (
    <>
      <PageHeader
        title={t("new.title")}
        description={t("new.intro")}
        back={{ to: "/batches", label: t("list.title") }}
      />
      {pending ? (
        <SetupForm {...pending} onChange={change} onDone={discard} />
      ) : loading ? (
        <Loading />
      ) : (
        <FileDrop onFile={(file) => void choose(file).catch(notifyError)} />
      )}
    </>
  );
}
