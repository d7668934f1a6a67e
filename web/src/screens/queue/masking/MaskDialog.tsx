import { Modal } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "../../../api/client";
import { Loaded } from "../../../components/States";
import type { DialogProps } from "../OpenDialog";
import { MaskEditor } from "./MaskEditor";

/** Starts from the masks that stand or, where the batch made none, from those that the engine proposes now. */
export function MaskDialog({ targets, ...rest }: DialogProps) {
  const { t } = useTranslation("queue");
  const item = targets.items[0]!;
  const standing = item.masking?.text == null ? undefined : item.masking;
  const proposal = useQuery({
    queryKey: ["masking", item.id],
    queryFn: () => unwrap(api.GET("/v1/queue/{run_id}/masking", { params: { path: { run_id: item.id } } })),
    enabled: !standing,
  });
  return (
    <Modal opened onClose={rest.onClose} title={t("masks.title")} size="48rem" closeOnClickOutside={false}>
      {standing ? (
        <MaskEditor item={item} initial={standing.masks} {...rest} />
      ) : (
        <Loaded query={proposal}>{({ masks }) => <MaskEditor item={item} initial={masks} {...rest} />}</Loaded>
      )}
    </Modal>
  );
}
