const WSL_SHARE = /^[\\/]{2}wsl(?:\$|\.localhost)[\\/][^\\/]+/i;
/** `/mnt/c` in WSL, `/c` in Git Bash, `/c:` in a URI. */
const DRIVE_AS_FOLDER = /^(?:\/mnt|\/cygdrive)?\/([a-z]):?(?:\/|$)/i;

/** A folder, and its own system's name for it when it is spelt as seen from another. */
export function spellingsOf(folder: string): string[] {
  if (WSL_SHARE.test(folder)) return [folder, folder.replace(WSL_SHARE, "").replaceAll("\\", "/") || "/"];
  if (DRIVE_AS_FOLDER.test(folder)) return [folder, folder.replace(DRIVE_AS_FOLDER, "$1:/").replaceAll("/", "\\")];
  return [folder];
}
