import { fromConda } from "../../../scripts/conda.mjs";
import { build } from "../../../scripts/bootstrap.mjs";
import { findExecutable } from "../../../scripts/editor/executables.mjs";

/** Finds Wine, and installs Windows' Node and PowerShell. A test cannot, as it runs in a scratch home. */
export default function prepare(project) {
  build();
  const wine = process.platform === "linux" && process.arch === "x64" ? findExecutable(["wine", "wine64"]) : undefined;
  const node = wine && fromConda({ name: "nodejs", version: "22", platform: "win-64", program: "node.exe" });
  const powershell = node && fromConda({ name: "powershell", version: "7.5.4", program: "bin/pwsh" });
  const missing = wine ? "micromamba, to install Windows' Node and PowerShell" : "Wine, on x64 Linux";
  if (!powershell) console.log(`The Windows tests are skipped: they need ${missing}.`);
  project.provide("windows", powershell ? { wine, node, powershell } : null);
}
