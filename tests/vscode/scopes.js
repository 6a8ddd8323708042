// scopes.js MODULES GRAMMAR: runs VS Code's own tokeniser on a JSON list of texts.
// For each text it gives the tokens that are not blank, each with its innermost scope.
const fs = require("fs");
const [modules, grammarFile] = process.argv.slice(2);
const textmate = require(`${modules}/vscode-textmate`);
const oniguruma = require(`${modules}/vscode-oniguruma`);

function tokensOf(text, grammar) {
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens
      .map((token) => [line.slice(token.startIndex, token.endIndex).trim(), token.scopes.at(-1)])
      .filter(([spelling]) => spelling);
  });
}

const engine = fs.readFileSync(`${modules}/vscode-oniguruma/release/onig.wasm`);
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(engine).then(() => oniguruma),
  loadGrammar: async () => textmate.parseRawGrammar(fs.readFileSync(grammarFile, "utf8"), grammarFile),
});
registry.loadGrammar("source.rewrite").then((grammar) => {
  const texts = JSON.parse(fs.readFileSync(0, "utf8"));
  console.log(JSON.stringify(texts.map((text) => tokensOf(text, grammar))));
});
