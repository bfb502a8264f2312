// Scans the working folder as the extension's worker does: first in a new process with no cache, then again.
import { createPorts } from "../../src/hosts/machine/ports";
import { listHandoffs } from "../../src/features/list/list";

const ports = createPorts({ variables: process.env });
const folders = [process.cwd()];
const scan = () => Promise.all([listHandoffs(ports, { folders }), ports.sessions.list(folders)]);

async function time(work) {
  const started = performance.now();
  const result = await work();
  return { ms: performance.now() - started, result };
}

async function main() {
  const cold = await time(scan);
  const warm = await time(scan);
  const alone = await time(() => listHandoffs(ports, { folders }));
  const [handoffs, sessions] = warm.result.map((list) => list.length);
  console.log(JSON.stringify({ cold: cold.ms, warm: warm.ms, handoffsAlone: alone.ms, found: { handoffs, sessions } }));
}

void main();
