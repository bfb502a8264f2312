// Preloaded into a measured process, which then reports its peak resident size in KiB on descriptor 3.
const { readFileSync, writeSync } = require("node:fs");

// On Linux `maxRSS` starts at the size of the parent that forked, so the kernel's own mark is read there.
const peak = () =>
  process.platform === "linux"
    ? /VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]
    : process.resourceUsage().maxRSS;

process.on("exit", () => writeSync(3, String(peak())));
