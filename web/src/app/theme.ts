import {
  createTheme,
  defaultVariantColorsResolver,
  type CSSVariablesResolver,
  type VariantColorsResolver,
} from "@mantine/core";

const TINTED = [
  "brand",
  "gray",
  "red",
  "orange",
  "yellow",
  "green",
  "teal",
  "cyan",
  "blue",
  "indigo",
  "violet",
  "grape",
  "pink",
];

// Mantine's own fills are too pale to carry white text at 4.5:1.
const variantColorResolver: VariantColorsResolver = (input) => {
  const colors = defaultVariantColorsResolver(input);
  if (input.variant !== "filled" || !input.color || input.color === "brand" || !TINTED.includes(input.color))
    return colors;
  const shaded = (share: number) => `color-mix(in srgb, var(--mantine-color-${input.color}-9) ${share}%, black)`;
  return { ...colors, background: shaded(80), hover: shaded(68), color: "var(--mantine-color-white)" };
};

export const theme = createTheme({
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  headings: {
    fontWeight: "650",
    sizes: {
      h1: { fontSize: "1.625rem", lineHeight: "1.25" },
      h2: { fontSize: "1.125rem", lineHeight: "1.35" },
      h3: { fontSize: "1rem", lineHeight: "1.4" },
    },
  },
  primaryColor: "brand",
  primaryShade: { light: 7, dark: 6 },
  colors: {
    brand: [
      "#e9f7f5",
      "#d0eeea",
      "#a3ded7",
      "#72cbc2",
      "#47b6ab",
      "#23998f",
      "#0f7f78",
      "#0b6e69",
      "#095955",
      "#074542",
    ],
    dark: [
      "#e3e8ea",
      "#c0c9cd",
      "#a0acb2",
      "#76848b",
      "#3a464c",
      "#2c373c",
      "#222b30",
      "#1a2226",
      "#131a1d",
      "#0d1214",
    ],
  },
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  variantColorResolver,
  components: {
    Badge: { defaultProps: { variant: "light", radius: "sm", tt: "none", fw: 600, fz: "xs", lts: 0 } },
    Card: { defaultProps: { withBorder: true, radius: "lg", padding: "lg", bg: "var(--mantine-color-body)" } },
    Modal: { defaultProps: { centered: true, radius: "lg" } },
  },
});

function tints(ink: (color: string) => string, strength: number): Record<string, string> {
  const wash = (color: string, share: number) =>
    `color-mix(in srgb, var(--mantine-color-${color}-5) ${share}%, var(--mantine-color-body))`;
  return Object.fromEntries(
    TINTED.flatMap((color) => [
      [`--mantine-color-${color}-light`, wash(color, strength)],
      [`--mantine-color-${color}-light-hover`, wash(color, strength + 6)],
      [`--mantine-color-${color}-light-color`, ink(color)],
      [`--mantine-color-${color}-text`, ink(color)],
    ]),
  );
}

/** Every text colour here has a contrast of 4.5:1 on the page, on a card and on its own tint. */
export const cssVariablesResolver: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    ...tints((color) => `color-mix(in srgb, var(--mantine-color-${color}-9) 70%, black)`, 14),
    "--mantine-color-brand-light-color": "var(--mantine-color-brand-8)",
    "--mantine-color-text": "#1b2529",
    "--mantine-color-dimmed": "#56646b",
    "--mantine-color-placeholder": "#67757c",
    "--mantine-color-error": "#b42318",
    "--mantine-color-anchor": "var(--mantine-color-brand-7)",
    "--page-background": "#f5f7f7",
    "--hairline": "#e0e5e7",
  },
  dark: {
    ...tints((color) => `var(--mantine-color-${color}-2)`, 16),
    "--mantine-color-placeholder": "#93a0a6",
    "--mantine-color-error": "var(--mantine-color-red-4)",
    "--mantine-color-anchor": "var(--mantine-color-brand-3)",
    "--page-background": "var(--mantine-color-dark-8)",
    "--hairline": "var(--mantine-color-dark-5)",
  },
});
