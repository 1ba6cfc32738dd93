// Every named colour here has AA contrast as text, as a filled background and in the `light` variant, in both schemes.
// Use these names, or `c="dimmed"`, and no numbered shades. In CSS: var(--mantine-color-red-text), -filled and -light,
// and --sluice-canvas, --sluice-surface, --sluice-subtle and --sluice-border.
import { createTheme, type CSSVariablesResolver, darken, lighten, type MantineColorsTuple } from '@mantine/core';

const bases = {
  blue: '#0f6aa3',
  cyan: '#0b7285',
  teal: '#0d7468',
  green: '#1d7a43',
  yellow: '#8f6100',
  orange: '#b04c0c',
  red: '#c22f35',
  grape: '#9139a8',
  violet: '#6547c9',
  indigo: '#4353c4',
};

/** Ten shades, of which the base is number 7. */
function shadesOf(base: string) {
  const lighter = [0.93, 0.85, 0.72, 0.58, 0.42, 0.26, 0.12].map((amount) => lighten(base, amount));
  return [...lighter, base, darken(base, 0.16), darken(base, 0.32)] as unknown as MantineColorsTuple;
}

// prettier-ignore
const neutrals: Record<string, MantineColorsTuple> = {
  gray: ['#f6f8fa', '#eef1f5', '#e3e8ee', '#d8dee6', '#c3ccd7', '#9aa6b5', '#66727f', '#525e6d', '#364150', '#1a2330'],
  dark: ['#dde4ec', '#bcc6d2', '#9eabba', '#8290a1', '#364252', '#2b3644', '#222c39', '#19212c', '#11171f', '#0c1117'],
};

const chinese = '"PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "WenQuanYi Micro Hei"';

export const theme = createTheme({
  colors: { ...neutrals, ...Object.fromEntries(Object.entries(bases).map(([name, base]) => [name, shadesOf(base)])) },
  primaryColor: 'blue',
  primaryShade: 7,
  black: '#1a2330',
  fontFamily: `Inter, -apple-system, "Segoe UI", Roboto, "Noto Sans", "Liberation Sans", ${chinese}, sans-serif`,
  fontFamilyMonospace: `ui-monospace, Menlo, Consolas, "Liberation Mono", ${chinese}, monospace`,
  headings: {
    fontWeight: '600',
    sizes: { h1: { fontSize: '1.375rem' }, h2: { fontSize: '0.9375rem' }, h3: { fontSize: '0.875rem' } },
  },
  defaultRadius: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600 } },
    Paper: { defaultProps: { radius: 'md' } },
    Text: { defaultProps: { size: 'sm' } },
    Anchor: { defaultProps: { size: 'sm' } },
    Tooltip: { defaultProps: { withArrow: true, events: { hover: true, focus: true, touch: false } } },
    Menu: { defaultProps: { shadow: 'md', withInitialFocusPlaceholder: false } },
    Table: { defaultProps: { verticalSpacing: 8, horizontalSpacing: 'md' } },
  },
});

function textColours(shade: number) {
  const uses = ['text', 'light-color', 'outline'];
  return Object.fromEntries(
    [...Object.keys(bases), 'gray'].flatMap((name) =>
      uses.map((use) => [`--mantine-color-${name}-${use}`, `var(--mantine-color-${name}-${shade})`]),
    ),
  );
}

export const cssVariables: CSSVariablesResolver = () => ({
  variables: { '--sluice-surface': 'var(--mantine-color-body)' },
  light: {
    ...textColours(8),
    '--mantine-color-dimmed': 'var(--mantine-color-gray-7)',
    '--mantine-color-placeholder': 'var(--mantine-color-gray-6)',
    '--mantine-color-error': 'var(--mantine-color-red-7)',
    '--sluice-canvas': '#f3f5f8',
    '--sluice-subtle': 'var(--mantine-color-gray-0)',
    '--sluice-border': 'var(--mantine-color-gray-2)',
  },
  dark: {
    ...textColours(3),
    '--mantine-color-anchor': '#7cc4f2',
    '--mantine-color-placeholder': 'var(--mantine-color-dark-2)',
    '--mantine-color-error': 'var(--mantine-color-red-3)',
    '--sluice-canvas': 'var(--mantine-color-dark-8)',
    '--sluice-subtle': 'var(--mantine-color-dark-6)',
    '--sluice-border': 'var(--mantine-color-dark-5)',
  },
});
