import { createTheme, type CSSVariablesResolver, type MantineColorsTuple } from "@mantine/core";

const shades = (colors: string): MantineColorsTuple =>
  colors.split(" ") as unknown as MantineColorsTuple;

export const theme = createTheme({
  primaryColor: "teal",
  primaryShade: 7,
  colors: {
    teal: shades("#e1f1ed #c6e7e0 #9ddbd0 #66d1c0 #3bb8a6 #1fa090 #14887a #0d7569 #0b6157 #094b44"),
    red: shades("#fceae7 #f9d3ce #ffb8b0 #ff9c91 #f07568 #e05548 #cf3c31 #bd2e25 #a3231c #821b16"),
    gray: shades("#f9f8f4 #f3f1ea #ebe8df #e4e0d5 #c9c4b6 #9a9e96 #6b7572 #5c6764 #36423f #1f2a28"),
    dark: shades("#e5e9e4 #c2cbc7 #9daba7 #74827e #354240 #293432 #202a28 #171f1e #141b1a #0f1514"),
  },
  black: "#1f2a28",
  fontFamily: '"Inter Variable", system-ui, "PingFang SC", "Microsoft YaHei", sans-serif',
  fontFamilyMonospace: '"JetBrains Mono Variable", ui-monospace, Consolas, monospace',
  fontSizes: { xs: "0.75rem", sm: "0.84375rem", md: "0.875rem", lg: "1rem", xl: "1.25rem" },
  headings: {
    fontWeight: "620",
    sizes: {
      h1: { fontSize: "1.375rem" },
      h2: { fontSize: "1rem" },
      h3: { fontSize: "0.875rem" },
      h4: { fontSize: "0.875rem" },
    },
  },
  defaultRadius: 7,
  cursorType: "pointer",
  respectReducedMotion: true,
  components: {
    SegmentedControl: { defaultProps: { transitionDuration: 0 } },
    Modal: {
      defaultProps: {
        radius: 12,
        closeButtonProps: { "aria-label": "Close" },
        overlayProps: { backgroundOpacity: 0.4 },
        transitionProps: { duration: 0 },
      },
      styles: {
        content: { border: "1px solid var(--hd-border)" },
        title: { fontWeight: 620, fontSize: "1rem", lineHeight: 1.35, overflowWrap: "anywhere" },
      },
    },
    Drawer: {
      defaultProps: {
        position: "right",
        closeButtonProps: { "aria-label": "Close" },
        overlayProps: { backgroundOpacity: 0.3 },
      },
      styles: { title: { fontWeight: 620 } },
    },
    Menu: {
      defaultProps: {
        shadow: "md",
        withInitialFocusPlaceholder: false,
        transitionProps: { duration: 0 },
      },
    },
    Tooltip: { defaultProps: { openDelay: 400, fz: "xs" } },
    Button: { styles: { label: { fontWeight: 550 } } },
  },
});

const STATUS_COLORS = { teal: "accent", green: "success", yellow: "warning", red: "danger" };

const variables = Object.fromEntries([
  ["--mantine-color-text", "var(--hd-text)"],
  ["--mantine-color-dimmed", "var(--hd-dimmed)"],
  ["--mantine-color-placeholder", "var(--hd-dimmed)"],
  ["--mantine-color-anchor", "var(--hd-accent)"],
  ["--mantine-color-error", "var(--hd-danger)"],
  ...Object.entries(STATUS_COLORS).flatMap(([color, role]) => [
    [`--mantine-color-${color}-text`, `var(--hd-${role})`],
    [`--mantine-color-${color}-outline`, `var(--hd-${role})`],
    [`--mantine-color-${color}-light`, `var(--hd-${role}-soft)`],
    [
      `--mantine-color-${color}-light-hover`,
      `color-mix(in srgb, var(--hd-${role}) 8%, var(--hd-${role}-soft))`,
    ],
    [`--mantine-color-${color}-light-color`, `var(--hd-${role})`],
  ]),
]) as Record<string, string>;

/** Points Mantine's colours at those of theme.css, which have the contrast that its own lack. */
export const themeVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: variables,
  dark: variables,
});
