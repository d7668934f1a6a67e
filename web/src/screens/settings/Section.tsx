import { Card, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./Section.module.css";

interface Props {
  title: string;
  description?: string;
  facts?: [label: string, value: ReactNode][];
  children?: ReactNode;
}

export function Section({ title, description, facts, children }: Props) {
  return (
    <Card component="section" aria-label={title}>
      <Title order={2}>{title}</Title>
      {description && (
        <Text size="sm" c="dimmed" mt={4}>
          {description}
        </Text>
      )}
      {facts && (
        <dl className={classes.facts}>
          {facts.map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {children}
    </Card>
  );
}
