// Loaded with --require. Kills its own process at the KILL_AT-th change to the disk, in the middle of it for a write.
// With KILL_AT=0 it prints how many changes there were.
const fs = require("node:fs/promises");

const target = Number(process.env.KILL_AT);
let changes = 0;
const isDue = () => ++changes === target;
const die = () => process.kill(process.pid, "SIGKILL");

for (const name of ["mkdir", "open", "writeFile", "rename", "rm", "rmdir"]) {
  const original = fs[name];
  fs[name] = async (...args) => {
    const onlyReads = name === "open" && !/[wa]/.test(args[1] ?? "r");
    if (!onlyReads && isDue()) die();
    const result = await original(...args);
    return name === "open" && !onlyReads ? withHalfWrites(result) : result;
  };
}

function withHalfWrites(file) {
  const writeFile = file.writeFile.bind(file);
  file.writeFile = async (content) => {
    if (!isDue()) return writeFile(content);
    await writeFile(content.slice(0, content.length / 2));
    return die();
  };
  return file;
}

if (target === 0) process.on("exit", () => process.stderr.write(String(changes)));
