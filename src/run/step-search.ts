// Finds where a cost grew along a line of commits. Positions run from 0, the good commit, to `last`, the bad one.
// A level is the growth since position 0, on a scale where steps add up.

export interface Search {
  last: number;
  /** The level at `last`. */
  total: number;
  /** The least growth that can be told from noise. */
  noise: number;
  /** Undefined if the commit cannot be measured. @param between The level that divides early from late growth. */
  levelAt(position: number, between: number): Promise<number | undefined>;
  /** Measures the growth over a gap afresh. Undefined if that does not show any. */
  confirm(gap: Gap): Promise<number | undefined>;
}

/** Two positions with nothing measured between them. */
export interface Gap {
  from: number;
  to: number;
  /** The level at `from`. */
  level: number;
  growth: number;
}

export interface Searched {
  /** The gaps that were confirmed. */
  steps: Gap[];
  /** The other gaps with growth in them, unless the steps leave too little to explain. */
  rest: Gap[];
  explained: boolean;
}

/** Growth of less than this share of the total is not worth a search of its own. */
const LEAST_SHARE = 1 / 6;

/** The search gives up after this many times the comparisons that one step takes. */
const MOST_SEARCHES = 6;

/**
 * Always divides the gap that grew most. For a single step that is a binary search. Where the cost came in several, it
 * goes on to the next largest, and reuses all that it has measured.
 */
export async function findSteps({ last, total, noise, levelAt, confirm }: Search): Promise<Searched> {
  const least = Math.max(total * LEAST_SHARE, Math.min(noise, total / 2));
  const levels = new Map([
    [0, 0],
    [last, total],
  ]);
  const skipped = new Set<number>();
  const doubted = new Set<number>();
  const closed = new Set<number>();
  const steps: Gap[] = [];
  // A step's size is known twice, from its ends and from its confirmation. Either may show that little is left.
  const explained = { byEnds: 0, afresh: 0 };
  const isExplained = (): boolean => total - Math.max(explained.byEnds, explained.afresh) < least;

  for (let left = MOST_SEARCHES * (stepsFor(last) + 1); left > 0 && !isExplained(); left--) {
    const [gap] = gapsIn(levels)
      .filter(({ from, growth }) => growth >= least && !closed.has(from))
      .sort((one, other) => other.growth - one.growth);
    if (!gap) break;
    const position = nextIn(gap, skipped);
    if (position !== undefined) {
      const level = await levelAt(position, gap.level + gap.growth / 2);
      if (level === undefined) skipped.add(position);
      else levels.set(position, level);
      continue;
    }
    const growth = await confirm(gap);
    if (growth !== undefined) {
      steps.push({ ...gap, growth });
      explained.byEnds += gap.growth;
      explained.afresh += growth;
    }
    if (growth !== undefined || doubted.has(gap.from)) closed.add(gap.from);
    else {
      // One of the ends was misread. Both are forgotten, so that the search can take the other way.
      doubted.add(gap.from);
      for (const end of [gap.from, gap.to]) if (end > 0 && end < last && !isEndOf(steps, end)) levels.delete(end);
    }
  }
  const isOpen = ({ from, growth }: Gap): boolean => growth >= least / 2 && !closed.has(from);
  return { steps, rest: isExplained() ? [] : gapsIn(levels).filter(isOpen), explained: isExplained() };
}

function gapsIn(levels: Map<number, number>): Gap[] {
  const known = [...levels].sort(([one], [other]) => one - other);
  return known.slice(1).map(([to, after], index) => {
    const [from = 0, level = 0] = known[index] ?? [];
    return { from, to, level, growth: after - level };
  });
}

/**
 * The position to measure next, which is the middle of a run of untried commits. Broken commits tend to be adjacent, so
 * the runs at the gap's ends come first, and those between broken commits get only a few tries.
 */
function nextIn({ from, to }: Gap, skipped: Set<number>): number | undefined {
  const broken = [...skipped].filter((position) => position > from && position < to).sort((one, other) => one - other);
  const runs = [from, ...broken]
    .map((start, index) => ({ start, end: broken[index] ?? to }))
    .filter(({ start, end }) => end - start > 1)
    .sort((one, other) => other.end - other.start - (one.end - one.start));
  const outer = runs.find(({ start, end }) => start === from || end === to);
  const run = outer ?? (broken.length < 2 * stepsFor(to - from) + 2 ? runs[0] : undefined);
  return run && Math.floor((run.start + run.end) / 2);
}

function isEndOf(gaps: Gap[], position: number): boolean {
  return gaps.some(({ from, to }) => from === position || to === position);
}

/** The comparisons that a binary search of this many commits takes. */
export function stepsFor(commits: number): number {
  return Math.ceil(Math.log2(commits));
}
