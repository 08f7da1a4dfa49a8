export interface Bar {
  name: string;
  colour: "floor" | "parlor" | "peer";
  /** Absent for a server that was not run. */
  value?: number;
  label: string;
}

export interface Panel {
  title: string;
  note: string;
  bars: Bar[];
}

export interface Section {
  title: string;
  notes: string[];
  panels: Panel[];
}

const MARGIN = 20;
const PANEL_WIDTH = 400;
const PANEL_HEAD_HEIGHT = 44;
const PANEL_GAP = 20;
const NAME_WIDTH = 156;
const LONGEST_BAR = 170;
const BAR_HEIGHT = 16;
const ROW_HEIGHT = 23;
const NOTE_HEIGHT = 18;
const HEADING_HEIGHT = 26;
const WIDTH = 2 * (MARGIN + PANEL_WIDTH) + PANEL_GAP;

// The chart brings its own background, since a browser's theme need not be that of the page around the image.
const STYLE = `
  svg { --paper: #ffffff; --edge: #d1d9e0; --ink: #1f2328; --faint: #59636e; --floor: #8c959f; --parlor: #0969da; --peer: #bc4c00 }
  @media (prefers-color-scheme: dark) {
    svg { --paper: #0d1117; --edge: #3d444d; --ink: #f0f6fc; --faint: #9198a1; --floor: #656c76; --parlor: #4493f8; --peer: #db6d28 }
  }
  text { font: 13px -apple-system, "Segoe UI", "Noto Sans", Helvetica, Arial, sans-serif; fill: var(--ink) }
  .paper { fill: var(--paper); stroke: var(--edge) }
  .rule { stroke: var(--edge) }
  .heading { font-size: 18px; font-weight: 600 }
  .title { font-size: 15px; font-weight: 600 }
  .note { font-size: 12px; fill: var(--faint) }
  .floor { fill: var(--floor) }
  .parlor { fill: var(--parlor) }
  .peer { fill: var(--peer) }
`;

/** Draws the sections one below another, and then the footnote, as SVG. Every bar starts at zero, on a linear scale. */
export function drawChart(sections: Section[], footnote: string): string {
  const shapes: string[] = [];
  let top = MARGIN;
  for (const { title, notes, panels } of sections) {
    shapes.push(text(title, MARGIN, top + 16, "heading"));
    top += HEADING_HEIGHT;
    shapes.push(...notes.map((note, index) => text(note, MARGIN, top + 12 + index * NOTE_HEIGHT, "note")));
    top += notes.length * NOTE_HEIGHT + PANEL_GAP / 2;
    for (let first = 0; first < panels.length; first += 2) {
      const pair = panels.slice(first, first + 2);
      shapes.push(...pair.flatMap((panel, index) => drawPanel(panel, MARGIN + index * (PANEL_WIDTH + PANEL_GAP), top)));
      top += PANEL_HEAD_HEIGHT + Math.max(...pair.map(({ bars }) => bars.length)) * ROW_HEIGHT + PANEL_GAP / 2;
    }
    shapes.push(`<line class="rule" x1="${MARGIN}" y1="${top}" x2="${WIDTH - MARGIN}" y2="${top}"/>`);
    top += PANEL_GAP / 2;
  }
  const height = top + NOTE_HEIGHT + MARGIN / 2;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    "<title>Parlor beside Colyseus, in real-time games and in relaying</title>",
    `<style>${STYLE}</style>`,
    `<rect class="paper" x="0.5" y="0.5" width="${WIDTH - 1}" height="${height - 1}" rx="6"/>`,
    ...shapes,
    text(footnote, MARGIN, top + 12, "note"),
    "</svg>\n",
  ].join("\n");
}

function drawPanel({ title, note, bars }: Panel, left: number, top: number): string[] {
  const greatest = Math.max(...bars.map(({ value }) => value ?? 0));
  const barLeft = left + NAME_WIDTH;
  const rows = bars.flatMap(({ name, colour, value, label }, row) => {
    const barTop = top + PANEL_HEAD_HEIGHT + row * ROW_HEIGHT;
    const baseline = barTop + 13;
    if (value === undefined) return [text(name, left, baseline), text(label, barLeft, baseline, "note")];
    const length = Math.max(1, Math.round((LONGEST_BAR * value) / greatest));
    return [
      text(name, left, baseline),
      `<rect class="${colour}" x="${barLeft}" y="${barTop}" width="${length}" height="${BAR_HEIGHT}" rx="2"/>`,
      text(label, barLeft + length + 6, baseline),
    ];
  });
  return [text(title, left, top + 14, "title"), text(note, left, top + 32, "note"), ...rows];
}

function text(words: string, x: number, y: number, style?: string): string {
  const escaped = words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<text ${style ? `class="${style}" ` : ""}x="${x}" y="${y}">${escaped}</text>`;
}
