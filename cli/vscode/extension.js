"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const { Preview } = require("./preview");
const { findProgram } = require("./program");

/** The server says nothing of a file that is not cine's. Lua and translations count while they are unsaved. */
const FILES = "**/*.{yaml,yml,json,ron,yarn,yarnproject,lua,po,csv}";

/** @type {LanguageClient | undefined} */
let client;

/** A server that is still starting cannot be stopped, so each start waits for the one before. */
let lastStart = Promise.resolve();

async function deactivate() {
  if (client?.isRunning()) await client.stop();
  client = undefined;
}

/** @param {vscode.ExtensionContext} context */
async function replaceServer(context) {
  await deactivate();
  const { command, args, env } = findProgram(context);
  const server = { command, args: [...args, "lsp"], options: { env } };
  client = new LanguageClient("cine", "cine", server, { documentSelector: [{ scheme: "file", pattern: FILES }] });
  // The client itself tells the user if the server does not start.
  await client.start().catch(() => undefined);
}

/** @param {vscode.ExtensionContext} context */
function startServer(context) {
  const replace = () => replaceServer(context);
  lastStart = lastStart.then(replace, replace);
  return lastStart;
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const preview = new Preview(() => findProgram(context));
  context.subscriptions.push(
    preview,
    vscode.commands.registerCommand("cine.preview", (/** @type {vscode.Uri | undefined} */ chosen) => {
      const file = chosen ?? vscode.window.activeTextEditor?.document.uri;
      return file?.scheme === "file"
        ? preview.show(file.fsPath)
        : vscode.window.showErrorMessage("Open a saved file first.");
    }),
    vscode.commands.registerCommand("cine.restart", () => startServer(context)),
    vscode.workspace.onDidSaveTextDocument(() => preview.refresh()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("cine") && startServer(context)),
  );
  await startServer(context);
  const projects = await vscode.workspace.findFiles("**/cine.yaml", undefined, 1);
  await vscode.commands.executeCommand("setContext", "cine.hasProject", projects.length > 0);
}

module.exports = { activate, deactivate };
