// Runs the functions that tests send with `host()`. It answers on loopback, and only to the holder of its token.
const { randomUUID } = require("node:crypto");
const { renameSync, writeFileSync } = require("node:fs");
const { createServer } = require("node:http");
const { json } = require("node:stream/consumers");
const vscode = require("vscode");

/** An empty file system for the workspace's first folder, which must never change: that would restart the host. */
const anchor = {
  onDidChangeFile: new vscode.EventEmitter().event,
  watch: () => new vscode.Disposable(() => undefined),
  readDirectory: () => [],
  stat(uri) {
    if (uri.path !== "/") throw vscode.FileSystemError.FileNotFound(uri);
    return { type: vscode.FileType.Directory, ctime: 0, mtime: 0, size: 0 };
  },
  readFile(uri) {
    throw vscode.FileSystemError.FileNotFound(uri);
  },
};

exports.activate = (context) => {
  const token = randomUUID();
  const tools = { require, context, state: {}, subscriptions: [] };

  async function answer(request) {
    try {
      const { source, argument } = await json(request);
      const run = new Function("__name", `return ${source}`)((named) => named);
      return JSON.stringify({ value: await run(vscode, argument, tools) });
    } catch (error) {
      return JSON.stringify({ error: String(error?.stack ?? error) });
    }
  }

  const server = createServer(async (request, response) => {
    if (request.headers.authorization === token) response.end(await answer(request));
    else response.writeHead(403).end();
  });
  server.listen(0, "127.0.0.1", () => {
    const file = process.env.HANDOFF_TEST_DRIVER;
    writeFileSync(`${file}.new`, JSON.stringify({ port: server.address().port, token }));
    renameSync(`${file}.new`, file);
  });

  context.subscriptions.push(vscode.workspace.registerFileSystemProvider("anchor", anchor, { isReadonly: true }), {
    dispose: () => server.close(),
  });
};
