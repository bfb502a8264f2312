// Runs inside Wine, where pipes work: starts one program, and writes down what came of it.
const { spawn } = require("node:child_process");
const { closeSync, openSync, readFileSync, writeFileSync } = require("node:fs");

const job = process.argv[2];
const { program, args, options, input, replies, hold } = JSON.parse(readFileSync(job, "utf8"));

if (hold) setTimeout(closeSync, hold.ms, openSync(hold.path, "r"));

const child = spawn(program, args, options);
const output = { stdout: "", stderr: "" };
const endIfAnswered = () =>
  output.stdout.split("\n").length > replies && !child.stdin.writableEnded && child.stdin.end();
for (const name of ["stdout", "stderr"]) {
  child[name].setEncoding("utf8").on("data", (text) => {
    output[name] += text;
    endIfAnswered();
  });
}
child.stdin.on("error", () => undefined).write(input);
endIfAnswered();
child.on("close", (code) => writeFileSync(`${job}.out`, JSON.stringify({ code, ...output })));
