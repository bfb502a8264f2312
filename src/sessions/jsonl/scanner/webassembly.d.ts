/** The build assembles WebAssembly text, and gives the module as base64. */
declare module "*.wat" {
  const base64: string;
  export default base64;
}

/** What is used of the API, which TypeScript declares only for browsers. */
declare namespace WebAssembly {
  const Module: new (binary: Uint8Array) => object;
  const Instance: new (module: object) => { readonly exports: unknown };
  interface Memory {
    readonly buffer: ArrayBuffer;
    grow(pages: number): number;
  }
}
