import type { Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { clip } from "../text/plain.ts";

const LAST_LINES = 30;
const LONGEST_LINE = 1000;
/**
 * The most characters in an excerpt. With a sentence before it, it still fits in an annotation, which has the least
 * room.
 */
const MOST_CHARACTERS = 3400;
/** The lines on either side of an error's message that may be part of it. */
const NEARBY = 4;

const either = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"));

/** A line of a backtrace, in Ruby, Node or Java, Python, Go, and the report of a crashed Ruby. */
const FRAME = either(
  /:\d+:in [`'][^']*'$|^\s+from \S+:\d+$/,
  /^\s+at \S/,
  /^\s+File ".*", line \d/,
  /^goroutine \d|^created by |^[\w./*()-]+\.[\w.]+\([^()]*\)$|^\t\S+:\d+( |$)/,
  /^c:\d{4} |\[0x[\da-f]+\]|^[\da-f]{8,}-[\da-f]{8,} |^ +\d+ \S+\.(rb|so)$/,
);

/** A frame outside the project's own code. */
const FOREIGN =
  /\/(gems|ruby|node_modules|python[\d.]+|pkg\/mod)\/|<internal:|node:|^c:|0x[\da-f]+\]|^[\da-f]{8,}-|^ +\d+ /;

/** A line that announces an error, whether or not a backtrace follows. */
const MESSAGE =
  /:\d+:in [`'][^']*': |\[BUG\]|(Error|Exception)\b|\b(error|ERROR|fatal|FATAL|panic)(\[\w+\])?:|EADDRINUSE/;

interface Line {
  number: number;
  text: string;
  frame: boolean;
}

/** The first and the last few of the lines that it is given. */
class Ends {
  readonly lines: Line[] = [];

  constructor(
    private readonly first: number,
    private readonly last: number,
  ) {}

  add(line: Line): void {
    if (line.number <= (this.lines.at(-1)?.number ?? -1)) return;
    if (this.lines.push(line) > this.first + this.last) this.lines.splice(this.first, 1);
  }
}

/**
 * Keeps the end of some streams' output, in constant memory however much they write. Error messages and the project's
 * own frames are kept too, however long their backtraces are and whatever follows them.
 */
export class Tail {
  private readonly decoder = new StringDecoder();
  private unfinished = "";
  private count = 0;
  private readonly recent = new Ends(0, LAST_LINES);
  private readonly messages = new Ends(2, 8);
  private readonly nearby = new Ends(0, 4 * NEARBY);
  private readonly frames = new Ends(0, 20);
  /** How many frames the current backtrace has had, and how many of those were the project's own. */
  private depth = 0;
  private ownDepth = 0;

  constructor(...streams: (Readable | null | undefined)[]) {
    for (const stream of streams) {
      stream?.on("data", (chunk: Buffer) => this.add(chunk));
      // A killed writer resets its socket, which only means that there is no more to read.
      stream?.on("error", () => {});
    }
  }

  add(chunk: Buffer): void {
    const lines = (this.unfinished + this.decoder.write(chunk)).split("\n");
    this.unfinished = clip(lines.pop() ?? "", LONGEST_LINE);
    for (const line of lines) this.read(clip(line, LONGEST_LINE).trimEnd());
  }

  /** An ellipsis stands for lines that are left out between others. */
  get text(): string {
    const shown = new Map<number, string>();
    let room = MOST_CHARACTERS;
    for (const { number, text } of this.byImportance()) {
      if (shown.has(number) || text.length + 3 > room) continue;
      shown.set(number, text);
      room -= text.length + 3;
    }
    return [...shown]
      .sort(([one], [other]) => one - other)
      .map(([number, text], index) => (index === 0 || shown.has(number - 1) ? text : `…\n${text}`))
      .join("\n")
      .trimEnd();
  }

  /** `message`, followed by the end of the output if there was any. */
  after(message: string): string {
    const { text } = this;
    return text ? `${message}\n${text}` : message;
  }

  private byImportance(): Line[] {
    const last = this.unfinished ? [{ number: this.count, text: this.unfinished, frame: false }] : [];
    const recent = [...this.recent.lines, ...last].reverse().slice(0, LAST_LINES);
    const share = Math.floor((MOST_CHARACTERS - LONGEST_LINE - 100) / this.messages.lines.length);
    return [
      ...this.messages.lines.map((line) => ({ ...line, text: clip(line.text, share) })),
      ...recent.slice(0, NEARBY),
      ...this.nearby.lines.toReversed(),
      ...this.frames.lines.toReversed(),
      ...recent.filter(({ frame }) => !frame || this.count <= LAST_LINES),
    ];
  }

  private read(text: string): void {
    const previous = this.recent.lines.at(-1);
    const announces = MESSAGE.test(text);
    // Python quotes each frame's source below it.
    const frame = FRAME.test(text) || (!announces && previous?.frame === true && text.startsWith("    "));
    const line = { number: this.count++, text, frame };
    if (frame) this.readFrame(line);
    else if (text) {
      this.depth = this.ownDepth = 0;
      if (announces) this.messages.add(line);
      else if (line.number - (this.messages.lines.at(-1)?.number ?? -Infinity) <= NEARBY) this.nearby.add(line);
    }
    this.recent.add(line);
  }

  private readFrame(line: Line): void {
    if (this.depth++ === 0) {
      const above = this.recent.lines.slice(-NEARBY).filter(({ text, frame }) => text && !frame);
      for (const before of above) this.nearby.add(before);
      for (const nearest of above.slice(-1)) this.messages.add(nearest);
    }
    if (this.depth <= 2 || (!FOREIGN.test(line.text) && this.ownDepth++ < 5)) this.frames.add(line);
  }
}
