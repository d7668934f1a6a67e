import { Text } from "@mantine/core";
import classes from "../Queue.module.css";
import { MASK_TYPES } from "./masks";

const PLACEHOLDER = new RegExp(`(\\[(?:${MASK_TYPES.join("|")})(?:_\\d+)?\\])`);

const withPlaceholders = (text: string) =>
  text.split(PLACEHOLDER).map((piece, at) =>
    at % 2 ? (
      <span key={at} className={classes.placeholder}>
        {piece}
      </span>
    ) : (
      piece
    ),
  );

/** A contribution as the public will read it. */
export function MaskedText({ title, text, language }: { title: string; text: string; language: string | null }) {
  return (
    <div className={classes.sheet} lang={language ?? undefined}>
      {title && (
        <Text size="sm" fw={600}>
          {withPlaceholders(title)}
        </Text>
      )}
      <Text size="sm" lh={1.65}>
        {withPlaceholders(text)}
      </Text>
    </div>
  );
}
