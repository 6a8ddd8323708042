const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// Results are documents of this scheme: read-only, and not sent to the server. The query holds the text.
const resultScheme = "rewrite-optimised";

let client;

function selection() {
  const editor = vscode.window.activeTextEditor;
  return client.code2ProtocolConverter.asLocation(new vscode.Location(editor.document.uri, editor.selection));
}

// The client registers the server's commands, and passes each use of one through here.
async function executeCommand(command, args, send) {
  if (command !== "rewrite.showOptimised") return send(command, args);
  const result = await send(command, args[0]?.range ? args : [selection()]);
  if (!result) return;
  const uri = vscode.Uri.from({ scheme: resultScheme, path: "optimised.ks", query: result.text });
  await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(resultScheme, {
      provideTextDocumentContent: (uri) => uri.query,
    }),
  );
  client = new LanguageClient(
    "Rewrite",
    { command: vscode.workspace.getConfiguration("rewrite").get("path"), args: ["lsp"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ language: "rewrite", scheme })),
      middleware: { executeCommand },
    },
  );
  return client.start();
};

exports.deactivate = () => client?.stop();
