import { readFileSync } from "node:fs";
import loadWabt from "wabt";

/** A JavaScript module whose default export is the WebAssembly in a `.wat` file, assembled, as base64. */
export async function assembleWat(path) {
  const module = (await loadWabt()).parseWat(path, readFileSync(path), { simd: true, bulk_memory: true });
  module.validate();
  return `export default "${Buffer.from(module.toBinary({}).buffer).toString("base64")}";`;
}

export const esbuildWat = {
  name: "wat",
  setup(build) {
    build.onLoad({ filter: /\.wat$/ }, async ({ path }) => ({ contents: await assembleWat(path) }));
  },
};
