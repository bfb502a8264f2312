// The baseline: the usual way to read a transcript, doing nothing with it.
const { createReadStream } = require("node:fs");
const { createInterface } = require("node:readline");

createInterface({ input: createReadStream(process.argv[2]), crlfDelay: Infinity }).on("line", JSON.parse);
