import { appendFileSync, mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const CALLS_PER_TURN = 25;
const TURNS_PER_IMAGE = 40;
const IMAGE_BYTES = 525_000;
const MEDIAN_OUTPUT = 2000;
const LONGEST_OUTPUT = 100_000;
/** Quotes, line ends and letters beyond ASCII are what make JSON slow to read. */
const WORDS = ["let", "sum", "=", "await", "order.lines", '"cents"', "return", "if", "(due)", "{", "}", "=>"];
WORDS.push("preço", "価", "\n", "\n\t", "stock");

/** Mulberry32. */
function seededRandom(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

/**
 * Writes a seeded Claude Code transcript. A turn is a prompt, 25 tool calls and five replies. Tool output is log-normal
 * in size, around 2 KB, and is stored twice as the client stores it. Every fortieth turn reads a 700 KB image.
 */
export class TranscriptWriter {
  bytes = 0;
  prompts = 0;
  #random;
  #prose;
  #lines = [];
  #rows = 0;
  #parent = null;

  constructor(path, cwd, seed = 1) {
    this.path = path;
    this.cwd = cwd;
    this.#random = seededRandom(seed);
    this.#prose = Array.from({ length: 80_000 }, () => this.#oneOf(WORDS)).join(" ");
    mkdirSync(dirname(path), { recursive: true });
  }

  growTo(bytes) {
    while (this.bytes < bytes) this.addTurn();
  }

  addTurn(calls = CALLS_PER_TURN) {
    const content = `Request ${++this.prompts}: ${this.#text(200)}`;
    this.#add("user", { content }, { origin: { kind: "human" }, promptSource: "typed" });
    for (let call = 1; call <= calls; call++) {
      this.#useSomeTool();
      if (call % 5 === 0) this.#say({ type: "text", text: this.#text(300) });
    }
    if (this.prompts % TURNS_PER_IMAGE === 0) this.#readImage();
    const turn = Buffer.from(this.#lines.splice(0).join(""));
    appendFileSync(this.path, turn);
    this.bytes += turn.length;
  }

  #useSomeTool() {
    const spread = Math.sqrt(-2 * Math.log(1 - this.#random())) * Math.sin(2 * Math.PI * this.#random());
    const output = this.#text(Math.min(LONGEST_OUTPUT, Math.ceil(MEDIAN_OUTPUT * Math.exp(1.3 * spread))));
    const filePath = join(this.cwd, "src", `part${this.#below(200)}.ts`);
    const percentile = this.#below(100);
    if (percentile < 45) {
      this.#use("Read", { file_path: filePath }, output, { type: "text", file: { filePath, content: output } });
    } else if (percentile < 80) {
      const command = this.#oneOf(["npm test", "git diff", "rg sum src"]);
      this.#use("Bash", { command }, output, { stdout: output, stderr: "", interrupted: false });
    } else {
      const input = { file_path: filePath, old_string: this.#text(150), new_string: this.#text(300) };
      this.#use("Edit", input, `Updated ${filePath}.`, { filePath, originalFile: output });
    }
  }

  #readImage() {
    const data = Buffer.from(Uint8Array.from({ length: IMAGE_BYTES }, () => this.#below(256))).toString("base64");
    const image = { type: "image", source: { type: "base64", media_type: "image/png", data } };
    this.#use("Read", { file_path: join(this.cwd, "screen.png") }, [image], { type: "image", file: { base64: data } });
  }

  #use(name, input, content, toolUseResult) {
    const id = `toolu_${this.#rows}`;
    this.#say({ type: "tool_use", id, name, input });
    this.#add("user", { content: [{ tool_use_id: id, type: "tool_result", content }] }, { toolUseResult });
  }

  #say(block) {
    const usage = { input_tokens: 9, cache_read_input_tokens: 20_000 + (this.#rows % 9000) * 19, output_tokens: 150 };
    this.#add("assistant", { id: `msg_${this.#rows}`, model: "model", content: [block], usage });
  }

  #add(type, message, details = {}) {
    const uuid = `00000000-0000-4000-8000-${(++this.#rows).toString(16).padStart(12, "0")}`;
    const row = {
      parentUuid: this.#parent,
      isSidechain: false,
      type,
      message: { role: type, ...message },
      uuid,
      timestamp: new Date(Date.UTC(2026, 0, 1, 0, 0, this.#rows)).toISOString(),
      ...details,
      userType: "external",
      cwd: this.cwd,
      sessionId: basename(this.path, ".jsonl"),
      version: "2.1.358",
      gitBranch: "main",
    };
    this.#lines.push(`${JSON.stringify(row)}\n`);
    this.#parent = uuid;
  }

  #text(length) {
    const start = this.#below(this.#prose.length - length);
    return this.#prose.slice(start, start + length);
  }

  #oneOf(choices) {
    return choices[this.#below(choices.length)];
  }

  #below(limit) {
    return Math.floor(this.#random() * limit);
  }
}
