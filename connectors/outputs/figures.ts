/** Draws a study's figure as SVG that stands alone. */
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import type { Figure, Point } from "../../transforms/outputs/study.ts";
import { distinct } from "../../transforms/values/collections.ts";

const WIDTH = 420;
const HEIGHT = 280;
/** Okabe and Ito's colours, which the colour-blind can tell apart. */
const COLOURS: readonly string[] = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#cc79a7",
  "#e69f00",
  "#56b4e9",
  "#555555",
  "#f0e442",
];
const CHARACTER_WIDTH = 6.6;
const LINE_HEIGHT = 17;
const RINGS: readonly number[] = [0.25, 0.5, 0.75, 1];
const MOST_DOTS = 40;
const DRAWINGS: Readonly<Record<Figure["kind"], (figure: Figure) => Plot.PlotOptions>> = {
  lines,
  bars,
  rows,
  intervals,
  radar,
};

export function svgOf(figure: Figure): string {
  const series = distinct(figure.points.map((point) => point.series));
  const { marks = [], height = HEIGHT, ...options } = DRAWINGS[figure.kind](figure);
  const key = keyOf(series.length > 1 ? series : [], options.marginLeft ?? 0);
  const svg = Plot.plot({
    ...options,
    document: parseHTML("<html></html>").document,
    ariaLabel: figure.title,
    width: WIDTH,
    height: height + key.height,
    marginTop: (options.marginTop ?? 0) + key.height,

    color: { type: "categorical", domain: series, range: COLOURS },
    marks: [...marks, ...key.marks(options.marginTop ?? 0)],
  });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("style", "font-size: 12px; background: white; color: #1d2430");
  svg.setAttribute("role", "img");
  return svg.outerHTML;
}

/** Plot's own legends are HTML, which an SVG file cannot hold. */
function keyOf(
  series: readonly string[],
  marginLeft: number,
): { height: number; marks(marginTop: number): Plot.Markish[] } {
  let [x, y] = [0, 0];
  const places = series.map((name) => {
    const width = CHARACTER_WIDTH * (name.length + 4);
    if (x > 0 && x + width > WIDTH) [x, y] = [0, y + LINE_HEIGHT];
    x += width;
    return { name, dx: x - width - marginLeft + 4, dy: y };
  });
  const height = series.length > 0 ? y + LINE_HEIGHT + 4 : 0;
  return {
    height,
    marks: (marginTop) =>
      places.map(({ name, dx, dy }) =>
        Plot.text([name], {
          text: (text) => `● ${text}`,
          fill: (text) => text,
          frameAnchor: "top-left",
          dx,
          dy: dy - height - marginTop + 3,
        }),
      ),
  };
}

function lines({ points, xLabel, yLabel, marker }: Figure): Plot.PlotOptions {
  const xs = distinct(points.map(({ x }) => Number(x)));
  const isWhole = xs.every(Number.isInteger);
  const ranged = points.filter(hasInterval);
  return {
    marginLeft: 44,
    marginRight: 20,
    marginTop: 26,
    marginBottom: 38,
    x: {
      type: "linear",
      label: xLabel,
      ticks: isWhole && xs.length <= 8 ? xs : 6,
      tickFormat: isWhole ? "d" : undefined,
      inset: 6,
    },
    y: { axis: null, zero: true, nice: true },
    marks: [
      ...leftAxis(yLabel),
      Plot.areaY(ranged, { x: "x", y1: "low", y2: "high", z: "series", fill: "series", fillOpacity: 0.15 }),
      Plot.ruleX(marker ? [marker.x] : [], { strokeDasharray: "4 3", strokeOpacity: 0.6 }),
      Plot.text(marker ? [marker] : [], {
        x: "x",
        text: ({ label }) => `${label} →`,
        frameAnchor: "top",
        textAnchor: "end",
        dx: 14,
        dy: -16,
      }),
      Plot.line(points, { x: "x", y: "y", z: "series", stroke: "series", strokeWidth: 2 }),
      Plot.dot(xs.length <= MOST_DOTS ? points : [], { x: "x", y: "y", fill: "series" }),
    ],
  };
}

function bars({ points, xLabel, yLabel }: Figure): Plot.PlotOptions {
  return {
    marginLeft: 52,
    marginRight: 8,
    marginTop: 26,
    marginBottom: 38,
    x: { type: "band", domain: distinct(points.map(({ x }) => x)), label: xLabel ?? null },
    y: { axis: null, nice: true },
    marks: [...leftAxis(yLabel), Plot.barY(points, { x: "x", y: "y", fill: "series" })],
  };
}

function rows(figure: Figure): Plot.PlotOptions {
  return {
    ...rowFrame(figure, "band"),
    marks: [Plot.barX(figure.points, { y: "x", x: "y", fill: "series" })],
  };
}

function leftAxis(label = ""): Plot.Markish[] {
  return [
    Plot.gridY({ ticks: 5 }),
    Plot.axisY({ ticks: 5, label: null }),
    Plot.text([label], { frameAnchor: "top-left", dx: -40, dy: -22 }),
  ];
}

function rowFrame({ points, yLabel }: Figure, type: "band" | "point"): Plot.PlotOptions {
  const names = distinct(points.map(({ x }) => String(x)));
  return {
    height: 50 + 26 * names.length,
    marginLeft: Math.min(WIDTH / 2, 16 + CHARACTER_WIDTH * Math.max(...names.map(({ length }) => length))),
    marginRight: 20,
    marginTop: 6,
    marginBottom: 38,
    x: { label: yLabel, grid: true, nice: true, ticks: 5 },
    y: { type, domain: names, label: null },
  };
}

function intervals(figure: Figure): Plot.PlotOptions {
  const { points } = figure;
  return {
    ...rowFrame(figure, "point"),
    marks: [
      Plot.ruleY(points.filter(hasInterval), {
        y: "x",
        x1: "low",
        x2: "high",
        stroke: "series",
        strokeWidth: 2,
      }),
      Plot.dot(points, { y: "x", x: "y", fill: "series", r: 4 }),
    ],
  };
}

function radar({ points }: Figure): Plot.PlotOptions {
  const spokes = distinct(points.map(({ x }) => x));
  const at = (spoke: Point["x"], radius: number): { x: number; y: number } => {
    const angle = (2 * Math.PI * spokes.indexOf(spoke)) / spokes.length;
    return { x: radius * Math.sin(angle), y: radius * Math.cos(angle) };
  };
  const closed = { x: "x", y: "y", curve: "linear-closed" } as const;
  const side = (WIDTH - HEIGHT) / 2;
  return {
    marginLeft: side,
    marginRight: side,
    marginTop: 0,
    marginBottom: 0,
    x: { axis: null, domain: [-1.2, 1.2] },
    y: { axis: null, domain: [-1.2, 1.2] },
    marks: [
      Plot.line(
        RINGS.flatMap((ring) => spokes.map((spoke) => ({ ...at(spoke, ring), ring }))),
        { ...closed, z: "ring", strokeOpacity: 0.15 },
      ),
      Plot.text(RINGS, {
        x: 0,
        y: (ring) => ring,
        text: String,
        dx: 4,
        textAnchor: "start",
        fillOpacity: 0.7,
        fontSize: 10,
      }),
      Plot.text(
        spokes.map((spoke) => ({ ...at(spoke, 1.13), spoke })),
        { x: "x", y: "y", text: "spoke" },
      ),
      Plot.line(
        points.map(({ series, x, y }) => ({ ...at(x, y), series })),
        { ...closed, z: "series", stroke: "series" },
      ),
    ],
  };
}

function hasInterval({ low, high }: Point): boolean {
  return Number.isFinite(low) && Number.isFinite(high);
}
