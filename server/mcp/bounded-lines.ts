import { Transform } from "node:stream";

/** The top level of a JSON-RPC message that was too long to keep. */
export interface Outline {
  id?: unknown;
  method?: unknown;
}

const [QUOTE, BACKSLASH] = Buffer.from('"\\');
const [OPENERS, CLOSERS] = [[...Buffer.from("{[")], [...Buffer.from("}]")]];
const LONGEST_OUTLINE = 4096;

/** Reads a JSON object piece by piece, and keeps it with every nested object and list emptied. */
class OutlineReader {
  private readonly kept: number[] = [];
  private depth = 0;
  private inString = false;
  private escaped = false;

  read(piece: Buffer): void {
    for (const byte of piece) {
      if (!this.inString && CLOSERS.includes(byte)) this.depth--;
      if (this.depth <= 1 && this.kept.length < LONGEST_OUTLINE) this.kept.push(byte);
      if (!this.inString && OPENERS.includes(byte)) this.depth++;
      if (byte === QUOTE && !this.escaped) this.inString = !this.inString;
      this.escaped = this.inString && !this.escaped && byte === BACKSLASH;
    }
  }

  outline(): Outline {
    try {
      return Object(JSON.parse(Buffer.from(this.kept).toString()));
    } catch {
      return {};
    }
  }
}

/** Passes on whole lines of at most `limit` bytes. Of a longer one it holds no more than that, and reports an outline. */
export function boundedLines(limit: number, tooLong: (outline: Outline) => void): Transform {
  let pieces: Buffer[] = [];
  let length = 0;
  let oversized: OutlineReader | undefined;

  function add(piece: Buffer): void {
    pieces.push(piece);
    length += piece.length;
    if (length <= limit) return;
    oversized ??= new OutlineReader();
    for (const each of pieces.splice(0)) oversized.read(each);
  }

  function endLine(stream: Transform): void {
    if (oversized) tooLong(oversized.outline());
    else stream.push(Buffer.concat(pieces));
    [pieces, length, oversized] = [[], 0, undefined];
  }

  return new Transform({
    // Each line stays a chunk of its own, so that two long ones never reach the reader together.
    readableObjectMode: true,
    transform(chunk: Buffer, _encoding, done) {
      let start = 0;
      for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", start)) {
        add(chunk.subarray(start, end + 1));
        endLine(this);
        start = end + 1;
      }
      add(chunk.subarray(start));
      done();
    },
  });
}
