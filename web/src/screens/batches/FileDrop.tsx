import { Alert, Button, Card, Stack } from "@mantine/core";
import { Dropzone } from "@mantine/dropzone";
import { IconAlertCircle, IconFileSpreadsheet } from "@tabler/icons-react";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { useServer } from "../../api/session";
import { Empty } from "../../components/States";
import { useFormat } from "../../lib/format";

export function FileDrop({ onFile }: { onFile: (file: File) => void }) {
  const { t } = useTranslation("batches");
  const format = useFormat();
  const { limits } = useServer();
  const open = useRef<() => void>(null);
  const [refusal, setRefusal] = useState<"tooLarge" | "oneFile">();
  const size = format.bytes(limits.max_upload_bytes);
  return (
    <Card>
      <Stack>
        <Dropzone
          openRef={open}
          multiple={false}
          maxSize={limits.max_upload_bytes}
          onDrop={([file]) => file && onFile(file)}
          onReject={(files) => setRefusal(files.length > 1 ? "oneFile" : "tooLarge")}
          activateOnClick={false}
          activateOnKeyboard={false}
          enablePointerEvents
          inputProps={{ "aria-label": t("file.choose") }}
          py="xl"
        >
          <Empty
            icon={IconFileSpreadsheet}
            title={t("file.drop")}
            description={t("file.limits", { size, rows: format.number(limits.max_batch_items) })}
            action={<Button onClick={() => open.current?.()}>{t("file.choose")}</Button>}
          />
        </Dropzone>
        {refusal && (
          <Alert color="red" icon={<IconAlertCircle />}>
            {t(`file.${refusal}`, { size })}
          </Alert>
        )}
      </Stack>
    </Card>
  );
}
