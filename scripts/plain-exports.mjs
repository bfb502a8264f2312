import { parse } from "acorn";
import { analyze } from "eslint-scope";

const ECMA_VERSION = 2025;

/**
 * A bundle's `export { … }` as one CommonJS object. esbuild would export through two getters, which every use in another
 * file goes through. Only a name that is assigned inside a function, and so can change later, keeps a getter.
 */
export function withPlainExports(bundle) {
  const program = parse(bundle, { ecmaVersion: ECMA_VERSION, sourceType: "module", ranges: true });
  const list = program.body.at(-1);
  if (list?.type !== "ExportNamedDeclaration" || list.declaration || list.source) return bundle;
  const [scope] = analyze(program, { ecmaVersion: ECMA_VERSION, sourceType: "module" }).globalScope.childScopes;
  const canChange = ({ references }) => references.some((use) => use.isWrite() && use.from.variableScope !== scope);
  const fields = list.specifiers.map(({ local, exported }) =>
    canChange(scope.set.get(local.name))
      ? `get ${exported.name}() { return ${local.name}; }`
      : `${exported.name}: ${local.name}`,
  );
  // With the mark, `import()` takes the object as it is, and not as the default export.
  const exports = `module.exports = Object.defineProperty({ ${fields.join(", ")} }, "__esModule", { value: true });`;
  return bundle.slice(0, list.start) + exports + bundle.slice(list.end);
}
