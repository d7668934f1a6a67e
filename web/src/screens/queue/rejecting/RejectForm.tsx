import { Checkbox, SimpleGrid, Stack, Switch, Textarea } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../../api/types";
import { useTypeLabel } from "../../../lib/labels";
import { inLanguage } from "../../charters/draft";
import { DialogButtons } from "../DialogButtons";
import type { DialogProps } from "../OpenDialog";
import type { Item } from "../queries";
import { countOf } from "../targets";
import { DraftedStatement } from "./DraftedStatement";
import { MoreReasons } from "./MoreReasons";

const LONGEST_REASON = 2000;

interface Props extends DialogProps {
  rules: [name: string, rule: Schemas["Ground"]][];
}

export function RejectForm({ targets, rules, busy, onSubmit, onClose }: Props) {
  const { t, i18n } = useTranslation("queue");
  const typeLabel = useTypeLabel();
  const { items } = targets;
  const count = countOf(targets);
  const found = ({ result }: Item) =>
    rules.flatMap(([name]) => (result.findings.some((f) => f.type === name && f.severity !== "low") ? name : []));
  const canGoByEngine = items.length > 1 && items.every((item) => found(item).length > 0);
  const [byEngine, setByEngine] = useState(canGoByEngine);
  const [typed, setTyped] = useState<Schemas["Reasons"]>({ grounds: items.length > 1 ? [] : found(items[0]!) });
  const [edited, setEdited] = useState<string>();
  const change = (changes: Schemas["Reasons"]) => setTyped({ ...typed, ...changes });

  const reasons = {
    ...typed,
    grounds: byEngine ? undefined : typed.grounds,
    explanation: typed.explanation?.trim() || undefined,
    legal_ground: typed.legal_ground?.trim() || undefined,
  };
  const grounded = byEngine || Boolean(reasons.grounds?.length || reasons.legal_ground);

  return (
    <>
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl">
        <Stack>
          {canGoByEngine && (
            <Switch
              label={t("reject.byEngine")}
              checked={byEngine}
              onChange={(event) => setByEngine(event.currentTarget.checked)}
            />
          )}
          {!byEngine && (
            <Checkbox.Group
              label={t("reject.grounds")}
              value={typed.grounds ?? []}
              onChange={(grounds) => change({ grounds })}
            >
              <Stack gap="xs" mt="xs">
                {rules.map(([name, { description }], at) => (
                  <Checkbox
                    key={name}
                    value={name}
                    label={typeLabel(name)}
                    description={inLanguage(description, i18n.language)}
                    styles={{ description: { marginTop: 0 } }}
                    data-autofocus={(!grounded && at === 0) || undefined}
                  />
                ))}
              </Stack>
            </Checkbox.Group>
          )}
          <Textarea
            label={t("reject.explanation")}
            value={typed.explanation ?? ""}
            onChange={(event) => change({ explanation: event.currentTarget.value })}
            maxLength={LONGEST_REASON}
            autosize
            minRows={2}
          />
          <MoreReasons reasons={typed} longest={LONGEST_REASON} onChange={change} />
        </Stack>
        <DraftedStatement
          item={items[0]!}
          reasons={grounded ? reasons : undefined}
          edited={edited}
          onEdit={count === 1 ? setEdited : undefined}
        />
      </SimpleGrid>
      <DialogButtons
        color="red"
        disabled={!grounded}
        loading={busy}
        data-autofocus={grounded || undefined}
        onConfirm={() => onSubmit({ decision: "reject", reasons, statement: edited?.trim() || undefined })}
        onClose={onClose}
      >
        {t("reject.confirm", { count })}
      </DialogButtons>
    </>
  );
}
