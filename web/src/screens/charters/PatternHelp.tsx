import { Box, Code, Table, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";

const SIGNS = ["either", "optional", "ending", "prefix", "number", "gap"] as const;

export function PatternHelp() {
  const { t } = useTranslation("charters");
  return (
    <Box component="details" mt={-8}>
      <Text component="summary" size="xs" fw={500} c="var(--mantine-color-anchor)" py={4} style={{ cursor: "pointer" }}>
        {t("patterns.title")}
      </Text>
      <Text size="xs" c="dimmed" my={4}>
        {t("patterns.intro")}
      </Text>
      <Table fz="xs" verticalSpacing={4} horizontalSpacing={4}>
        <Table.Tbody>
          {SIGNS.map((sign) => (
            <Table.Tr key={sign}>
              <Table.Th scope="row" fw={400}>
                <Code>{t(`patterns.${sign}.example`)}</Code>
              </Table.Th>
              <Table.Td>{t(`patterns.${sign}.meaning`)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Box>
  );
}
