import type { Across } from "../result/result.ts";

/** Cells from no change to the limit. The half puts the limit between two cells, where its bar is drawn. */
const CELLS_TO_LIMIT = 3.5;
const FIRST = -5;
const LAST = 9;

/** A limit of 1 would leave the gauge without a scale. */
const NARROWEST_LIMIT = 1.001;

export const GAUGE_KEY = "`●` is the change, `━` its interval, `┊` no change and `│` the limit.";

/** A change and its interval against the limit, on a scale of its own: `·····┊···│·━●━━·`. */
export function gauge({ median, interval, limit }: Pick<Across, "median" | "interval" | "limit">): string {
  const cellOf = (ratio: number): number =>
    Math.round((Math.log(ratio) / Math.log(Math.max(limit, NARROWEST_LIMIT))) * CELLS_TO_LIMIT);
  const centre = cellOf(median);
  const [low = centre, high = centre] = interval?.map(cellOf) ?? [];
  const draw = (cell: number): string => {
    if (cell === centre) return "●";
    if (cell === LAST && centre > LAST) return "►";
    if (cell === FIRST && centre < FIRST) return "◄";
    if (cell >= low && cell <= high) return "━";
    return cell === 0 ? "┊" : "·";
  };
  const cells = Array.from({ length: LAST - FIRST + 1 }, (_, index) => draw(FIRST + index));
  const bar = low < CELLS_TO_LIMIT && high > CELLS_TO_LIMIT ? "┿" : "│";
  return cells.toSpliced(Math.ceil(CELLS_TO_LIMIT) - FIRST, 0, bar).join("");
}
