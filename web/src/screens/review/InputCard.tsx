import { Button, Card, Group, Text } from "@mantine/core";
import { Dropzone } from "@mantine/dropzone";
import { IconPaperclip, IconPlayerPlay, IconUpload } from "@tabler/icons-react";
import { useRef, type ClipboardEvent, type RefObject } from "react";
import { useTranslation } from "react-i18next";
import { useServer } from "../../api/session";
import type { Finding } from "../../api/types";
import { Empty } from "../../components/States";
import { AttachedFile } from "./AttachedFile";
import { Choices } from "./Choices";
import { currentAnswer, type Draft } from "./draft";
import { Editor } from "./Editor";
import { isPicture } from "./files";
import classes from "./InputCard.module.css";
import { MODES } from "./modes";
import { PictureView } from "./result/PictureView";
import { dispatch } from "./store";
import { Toolbar } from "./Toolbar";

interface Props {
  draft: Draft;
  editor: RefObject<HTMLTextAreaElement | null>;
  active: Finding | null;
  onActive: (finding: Finding | null) => void;
  onCheck: () => void;
}

export function InputCard(props: Props) {
  const { draft, active, onActive, onCheck } = props;
  const { t } = useTranslation("review");
  const { llm_provider: provider } = useServer();
  const openPicker = useRef<() => void>(null);
  const { mode, attachment } = draft;
  const result = currentAnswer(draft)?.result;
  const typing = mode !== "image" && !attachment?.picture;
  const ready = Boolean(attachment ?? (typing && draft.text.trim()));

  function check() {
    if (ready && !draft.run?.awaited) onCheck();
  }

  function attach(file: File | undefined) {
    if (!file) return;
    dispatch({ type: "attached", attachment: { file, picture: isPicture(file) } });
    onCheck();
  }

  function pastePicture({ clipboardData }: ClipboardEvent) {
    // Word puts a picture of the copied words beside them.
    if (!clipboardData.types.includes("text/plain")) attach(clipboardData.files[0]);
  }

  return (
    <Card component="section" aria-label={t("input.title")} padding={0} onPaste={pastePicture}>
      <Toolbar draft={draft} typing={typing} onCheck={onCheck} onAttach={attach} />
      <Dropzone
        unstyled
        className={classes.zone}
        openRef={openPicker}
        activateOnClick={false}
        activateOnKeyboard={false}
        enablePointerEvents
        useFsAccessApi={false}
        inputProps={{ "aria-label": t("input.file"), multiple: false }}
        onDrop={(files) => attach(files[0])}
      >
        {attachment && <AttachedFile attachment={attachment} result={result} />}
        {typing && <Editor {...props} onCheck={check} />}
        {!typing && result && <PictureView result={result} active={active} onActive={onActive} />}
        {!typing && !attachment && (
          <Empty icon={IconUpload} title={t("modes.image.placeholder")} description={t("input.pictureFormats")} />
        )}
        <div className={classes.invitation} aria-hidden>
          {t("input.drop")}
        </div>
      </Dropzone>
      <div className={classes.footer}>
        <Choices draft={draft} />
        <Group justify="space-between" gap="xs">
          <Button variant="default" leftSection={<IconPaperclip size={17} />} onClick={() => openPicker.current?.()}>
            {t("input.choose")}
          </Button>
          <Button leftSection={<IconPlayerPlay size={17} />} disabled={!ready} onClick={check}>
            {t(`modes.${mode}.run`)}
          </Button>
        </Group>
        <Text size="xs" c="dimmed">
          {t(MODES[mode].live && typing ? "input.live" : "input.stored")}{" "}
          {provider !== "none" && t("input.sent", { provider })}
        </Text>
      </div>
    </Card>
  );
}
