import { Group, Text } from "@mantine/core";
import icon from "./icon.svg?inline";

export function Brand() {
  return (
    <Group gap={10} wrap="nowrap">
      <img src={icon} alt="" width={28} height={28} />
      <Text fw={700} fz="lg" lts="-0.02em">
        Evenhand
      </Text>
    </Group>
  );
}
