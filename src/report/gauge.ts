import type { Across } from "../result/result.ts";

/** The number of cells between no change and the limit. The half cell puts the limit's bar between two cells. */
const CELLS_TO_LIMIT = 3.5;
const FIRST = -6;
const LAST = 10;

/** Beyond the limit, on either side, the scale is compressed so that +50% still fits beside a limit of +2%. */
const CELLS_PER_DOUBLING = 1.5;

/** A limit of 1 would leave the gauge without a scale. */
const NARROWEST_LIMIT = 1.001;

export const GAUGE_KEY = "`●` is the change, `━` its interval, `0` no change and `│` the limit.";

/** How many cells a ratio is from no change. */
function distanceOf(ratio: number, limit: number): number {
  const limits = Math.log(ratio) / Math.log(Math.max(limit, NARROWEST_LIMIT));
  const far = Math.abs(limits);
  const cells = far <= 1 ? far * CELLS_TO_LIMIT : CELLS_TO_LIMIT + Math.log2(far) * CELLS_PER_DOUBLING;
  return Math.sign(limits) * cells;
}

function cellOf(ratio: number, limit: number): number {
  const cells = distanceOf(ratio, limit);
  return Math.sign(cells) * Math.round(Math.abs(cells));
}

/** Where a ratio lies on a gauge that is drawn, from 0 to 1. One beyond the scale stays just inside its end. */
export function shareOfGauge(ratio: number, limit: number): number {
  return (Math.min(LAST, Math.max(FIRST, distanceOf(ratio, limit))) - FIRST + 0.5) / (LAST - FIRST + 1);
}

/** A change and its interval against the limit: `······0···│··━●━··`. */
export function gauge({ median, interval, limit }: Pick<Across, "median" | "interval" | "limit">): string {
  const centre = cellOf(median, limit);
  const [low = centre, high = centre] = interval?.map((end) => cellOf(end, limit)) ?? [];
  const draw = (cell: number): string => {
    if (cell === centre) return "●";
    if (cell === LAST && centre > LAST) return "►";
    if (cell === FIRST && centre < FIRST) return "◄";
    if (cell >= low && cell <= high) return "━";
    return cell === 0 ? "0" : "·";
  };
  const cells = Array.from({ length: LAST - FIRST + 1 }, (_, index) => draw(FIRST + index));
  const bar = low < CELLS_TO_LIMIT && high > CELLS_TO_LIMIT ? "┿" : "│";
  return cells.toSpliced(Math.ceil(CELLS_TO_LIMIT) - FIRST, 0, bar).join("");
}
