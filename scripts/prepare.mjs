// Builds dist/ as it is released. npm runs this before it packs, and when it installs from git.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, installDependencies, ROOT } from "./bootstrap.mjs";
import { undoLinkToTemporaryClone } from "./global-git-install.mjs";
import { thirdPartyNotices } from "./notices.mjs";

const dist = join(ROOT, "dist");

undoLinkToTemporaryClone();
installDependencies();
// The first build is for its source maps, which say what was bundled.
build();
const notices = thirdPartyNotices(dist);
build("--production");
writeFileSync(join(dist, "THIRD-PARTY-NOTICES.txt"), notices);
