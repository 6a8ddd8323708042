#pragma once

#include <string_view>

namespace rewrite {

constexpr std::string_view tap_style = R"css(
:root { color-scheme: light dark; --ink: #1d2430; --dim: #5b6575; --page: #f4f5f8; --card: #fff; --line: #d5d9e1;
  --accent: #1f5fbf; --fused: #e4f4ea; --tap: #fff2cc; --trap: #b3261e; }
@media (prefers-color-scheme: dark) { :root { --ink: #e3e7ee; --dim: #9aa5b5; --page: #14181f; --card: #1d232d;
  --line: #39424f; --accent: #7fb0ff; --fused: #1c3527; --tap: #463c1a; --trap: #ff8a80; } }
* { box-sizing: border-box; }
body { margin: 0; padding: 16px 24px; background: var(--page); color: var(--ink); font: 14px/1.4 system-ui, sans-serif; }
h1 { margin: 0 0 12px; font-size: 19px; overflow-wrap: anywhere; }
h2 { margin: 0 0 8px; font-size: 16px; }
h3 { margin: 12px 0 4px; color: var(--dim); font-size: 12px; font-weight: 600; }
section { min-width: 0; padding: 14px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
main { display: grid; grid-template-columns: 1fr 1fr; gap: 14px; }
#phases { grid-column: 1 / -1; }
@media (max-width: 900px) { main { grid-template-columns: 1fr; } }
pre, code, .values, table { font: 12px/1.45 ui-monospace, "DejaVu Sans Mono", monospace; }
pre { position: relative; margin: 0; padding: 6px 0; max-height: 32em; overflow: auto; border-radius: 6px;
  background: var(--page); tab-size: 4; counter-reset: line; }
pre.output { padding: 6px 10px; }
pre > span { display: block; width: max-content; min-width: 100%; padding-right: 8px; }
pre > span::before { counter-increment: line; content: counter(line); display: inline-block; min-width: 3em;
  margin-right: 1em; color: var(--dim); text-align: right; }
.changed { background: var(--fused); }
.lit { background: var(--tap); }
.flow { display: grid; grid-template-columns: repeat(auto-fit, minmax(84px, 1fr)); gap: 8px 18px;
  margin: 0; padding: 8px; border-radius: 8px; list-style: none; }
.flow.fused { background: var(--fused); }
.probe { position: relative; max-width: 240px; padding: 6px; overflow-wrap: anywhere;
  border: 1px solid var(--line); border-radius: 6px; background: var(--card); }
.probe + .probe::before { content: "\2192"; position: absolute; top: 6px; left: -16px; color: var(--dim); }
.probe:hover, .probe:focus { outline: 2px solid var(--accent); }
.probe.tap { background: var(--tap); }
.probe code { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden;
  height: 2.9em; color: var(--dim); font-size: 11px; }
.probe.tap code { color: var(--ink); }
.count { color: var(--accent); font-size: 12px; font-weight: 600; }
.note { margin: 8px 0 0; color: var(--dim); }
.trap { margin: 8px 0 0; color: var(--trap); font-weight: 600; }
nav { display: flex; flex-wrap: wrap; gap: 6px; margin-bottom: 10px; }
button { padding: 4px 10px; border: 1px solid var(--line); border-radius: 14px; background: var(--card); color: inherit;
  font: inherit; cursor: pointer; }
button[aria-pressed="true"] { border-color: var(--accent); background: var(--accent); color: var(--card); }
.phase:not([hidden]) { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 1fr); gap: 14px; align-items: start; }
th { color: var(--dim); text-align: left; }
td { overflow-wrap: anywhere; }
td + td, th + th { text-align: right; }
)css";

constexpr std::string_view tap_script = R"js(
const buttons = [...document.querySelectorAll("nav button")];
const phases = [...document.querySelectorAll(".phase")];
let shown = 0;
function show(index) {
  shown = Math.max(0, Math.min(phases.length - 1, index));
  phases.forEach((phase, i) => { phase.hidden = i !== shown; });
  buttons.forEach((button, i) => button.setAttribute("aria-pressed", i === shown));
}
buttons.forEach((button, i) => button.addEventListener("click", () => show(i)));
document.querySelector("nav").addEventListener("keydown", event => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step) { show(shown + step); buttons[shown].focus(); }
});
show(Number(location.hash.match(/^#phase-(\d+)$/)?.[1] ?? 1));

for (const probe of document.querySelectorAll(".probe")) {
  const line = document.getElementById(probe.dataset.line);
  if (!line) continue;
  const light = () => {
    document.querySelector(".lit")?.classList.remove("lit");
    line.classList.add("lit");
    line.parentElement.scrollTop = line.offsetTop - line.parentElement.clientHeight / 2;
  };
  probe.addEventListener("mouseenter", light);
  probe.addEventListener("focus", light);
}
)js";

}  // namespace rewrite
