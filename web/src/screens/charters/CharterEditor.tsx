import { Alert, Button, Stack } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconHistory, IconLock } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "react-router";
import { useCan } from "../../api/session";
import type { Schemas } from "../../api/types";
import { PageHeader } from "../../components/PageHeader";
import classes from "./Charter.module.css";
import { CharterFields } from "./CharterFields";
import { toDraft } from "./draft";
import { EarlierVersion } from "./EarlierVersion";
import { LeaveGuard } from "./LeaveGuard";
import { SaveBar } from "./SaveBar";
import { Trial } from "./Trial";
import { useCharterForm } from "./useCharterForm";
import { VersionLine } from "./VersionLine";
import { Versions } from "./Versions";

interface Props {
  name: string;
  shown: Schemas["CharterView"];
  /** Absent for a new charter, which `shown` is the model of. */
  latest?: Schemas["CharterView"];
}

export function CharterEditor({ name, shown, latest }: Props) {
  const { t } = useTranslation("charters");
  const [isAdmin, isModerator] = [useCan("admin"), useCan("moderator")];
  const earlier = useSearchParams()[0].has("version") && latest;
  const readOnly = !isAdmin || Boolean(earlier);
  const draft = toDraft(latest ? shown.content : { ...shown.content, name });
  const editing = useCharterForm(name, { number: latest ? shown.number : 0, draft }, readOnly);
  const [versionsOpen, versions] = useDisclosure();
  const unsaved = !readOnly && (editing.changed.length > 0 || !editing.base.number);

  return (
    <>
      <PageHeader
        title={latest ? shown.content.name : name}
        description={latest ? <VersionLine version={shown} /> : t("editor.copyOf", { name: shown.content.name })}
        back={{ to: "/charters", label: t("list.title") }}
        actions={
          latest && (
            <Button variant="default" leftSection={<IconHistory size={17} />} onClick={versions.open}>
              {t("versions.title")}
            </Button>
          )
        }
      />
      <Stack gap="lg">
        {earlier && <EarlierVersion shown={shown} latest={earlier} />}
        {!isAdmin && (
          <Alert color="gray" icon={<IconLock />} role="note">
            {t("editor.readOnly")}
          </Alert>
        )}
        <div className={classes.columns}>
          <CharterFields
            form={editing.form}
            readOnly={readOnly}
            section={editing.section}
            onSection={editing.setSection}
          />
          {isModerator && <Trial editing={editing} />}
        </div>
      </Stack>
      {unsaved && <SaveBar name={name} editing={editing} />}
      <LeaveGuard active={unsaved} onDiscard={() => editing.startFrom(editing.base)} />
      <Versions name={name} opened={versionsOpen} onClose={versions.close} />
    </>
  );
}
