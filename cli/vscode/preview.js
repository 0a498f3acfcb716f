"use strict";

// Shows the page of `cine preview` beside a file, and makes it anew at each save.

const { execFile } = require("node:child_process");
const fs = require("node:fs/promises");
const os = require("node:os");
const path = require("node:path");
const vscode = require("vscode");

/** @import {Program} from "./program" */

/** The page keeps its place in its address. A webview loses that with each new page, and follows no links to it. */
const KEEP_PLACE = `<script>
  const editor = acquireVsCodeApi();
  location.hash = editor.getState() ?? "";
  setInterval(() => editor.setState(location.hash), 200);
  addEventListener("click", (event) => {
    const address = event.target.closest("a")?.getAttribute("href");
    if (address?.startsWith("#")) location.hash = address;
  }, true);
</script>`;

/**
 * cine writes a page for faulty content too, so only a missing page is a failure.
 * @type {(program: Program, file: string) => Promise<string>}
 */
async function makePage({ command, args, env }, file) {
  const folder = await fs.mkdtemp(path.join(os.tmpdir(), "cine-"));
  const page = path.join(folder, "preview.html");
  const cwd = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file))?.uri.fsPath ?? path.dirname(file);
  /** @type {string} */
  const complaint = await new Promise((resolve) => {
    const call = [...args, "preview", "-o", page, "--", path.relative(cwd, file)];
    execFile(command, call, { cwd, env, maxBuffer: Infinity }, (error, _, said) =>
      resolve(said || error?.message || ""),
    );
  });
  try {
    return await fs.readFile(page, "utf8");
  } catch {
    throw new Error(complaint);
  } finally {
    await fs.rm(folder, { recursive: true, force: true });
  }
}

class Preview {
  /** @type {vscode.WebviewPanel | undefined} */
  #panel;
  #file = "";
  #revision = 0;
  #findProgram;

  /** @param {() => Program} findProgram */
  constructor(findProgram) {
    this.#findProgram = findProgram;
  }

  /** @param {string} file */
  async show(file) {
    if (file !== this.#file) this.#panel?.dispose();
    this.#file = file;
    if (!this.#panel) {
      const column = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      const options = { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [] };
      this.#panel = vscode.window.createWebviewPanel("cine.preview", `Preview ${path.basename(file)}`, column, options);
      this.#panel.onDidDispose(() => (this.#panel = undefined));
    }
    this.#panel.reveal(undefined, true);
    await this.refresh();
  }

  async refresh() {
    if (!this.#panel) return;
    const revision = ++this.#revision;
    try {
      const page = await makePage(this.#findProgram(), this.#file);
      if (this.#panel && revision === this.#revision)
        this.#panel.webview.html = page.replace("</head>", `${KEEP_PLACE}</head>`);
    } catch (error) {
      if (this.#panel?.webview.html === "") this.#panel.dispose();
      vscode.window.showErrorMessage(`cine cannot preview this file. ${/** @type {Error} */ (error).message}`);
    }
  }

  dispose() {
    this.#panel?.dispose();
  }
}

module.exports = { Preview };
