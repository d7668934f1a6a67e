import { Alert, Button, Card, Stack, Textarea } from "@mantine/core";
import { useSessionStorage } from "@mantine/hooks";
import { IconFlask, IconRefresh } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "../../api/client";
import { ErrorState } from "../../components/States";
import classes from "./Charter.module.css";
import { lines, toCharter, type Draft } from "./draft";
import { Heading } from "./fields";
import { changedSections } from "./sections";
import { TrialResult } from "./TrialResult";
import type { Editing } from "./useCharterForm";

const MOST_SAMPLES = 50;

/** Checks sample texts against the form as it stands. */
export function Trial({ editing }: { editing: Editing }) {
  const { t } = useTranslation("charters");
  const [typed, setTyped] = useSessionStorage<string | null>({ key: "evenhand.samples", defaultValue: null });
  const samples = typed ?? t("trial.samples");
  const count = lines(samples).length;
  const draft = editing.form.values;
  const trial = useMutation({
    mutationFn: (tried: Draft) => {
      const documents = lines(samples).map((text) => ({ text }));
      return unwrap(api.POST("/v1/charters/try", { body: { content: toCharter(tried), documents } }));
    },
    onError: (error) => editing.showRefusal(error),
  });
  const outdated = trial.isSuccess && changedSections(trial.variables, draft).length > 0;

  return (
    <Card className={classes.trial} component="section" aria-label={t("trial.title")}>
      <Stack>
        <Heading title={t("trial.title")}>{t("trial.intro")}</Heading>
        <Textarea
          label={t("trial.label")}
          value={samples}
          onChange={(event) => setTyped(event.currentTarget.value)}
          error={count > MOST_SAMPLES && t("trial.tooMany", { most: MOST_SAMPLES })}
          autosize
          minRows={4}
          maxRows={10}
        />
        <Button
          variant="light"
          leftSection={<IconFlask size={17} />}
          disabled={!count || count > MOST_SAMPLES}
          loading={trial.isPending}
          onClick={() => editing.check() && trial.mutate(draft)}
        >
          {t("trial.run")}
        </Button>
        {trial.error && <ErrorState error={trial.error} />}
        {outdated && (
          <Alert color="yellow" icon={<IconRefresh />} p="xs" role="status">
            {t("trial.outdated")}
          </Alert>
        )}
        {trial.data && (
          <Stack component="ul" aria-label={t("trial.results")} aria-live="polite" m={0} p={0}>
            {trial.data.map((result, at) => (
              <TrialResult key={at} result={result} />
            ))}
          </Stack>
        )}
      </Stack>
    </Card>
  );
}
