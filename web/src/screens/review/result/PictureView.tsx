import { Box, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Finding, Result } from "../../../api/types";
import { MarkedText } from "./MarkedText";
import classes from "./PictureView.module.css";

interface Props {
  result: Result;
  active: Finding | null;
  onActive: (finding: Finding) => void;
}

/** The picture with a numbered box for each finding, and the words that were read in it. */
export function PictureView({ result, active, onActive }: Props) {
  const { t } = useTranslation("review");
  const { image_base64: picture, image_width: width, image_height: height, findings } = result;
  const share = (length: number, whole: number) => `${(100 * length) / whole}%`;
  return (
    <Stack p="lg" gap="md">
      {picture && width && height && (
        <div className={classes.picture} style={{ maxWidth: `min(${width}px, ${(70 * width) / height}vh)` }}>
          <img src={picture} width={width} height={height} alt={t("picture.alt")} />
          {findings.flatMap((finding, index) =>
            finding.boxes.map((box, line) => (
              // The list of findings does the same for the keyboard.
              <div
                key={`${index} ${line}`}
                aria-hidden
                className={classes.box}
                data-severity={finding.severity}
                data-active={finding === active || undefined}
                data-number={line === 0 ? index + 1 : undefined}
                title={finding.explanation}
                onClick={() => onActive(finding)}
                style={{
                  left: share(box.x, width),
                  top: share(box.y, height),
                  width: share(box.width, width),
                  height: share(box.height, height),
                  zIndex: box.width === width ? 0 : 1,
                }}
              />
            )),
          )}
        </div>
      )}
      {result.text && (
        <Box>
          <Text size="xs" fw={600} c="dimmed" mb={4}>
            {t("picture.words")}
          </Text>
          <Text size="sm" lh={1.8} dir="auto">
            <MarkedText text={result.text} findings={findings} active={active} />
          </Text>
        </Box>
      )}
    </Stack>
  );
}
