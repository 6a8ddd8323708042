#pragma once

#include <string_view>

namespace rewrite {

constexpr std::string_view tap_style = R"css(
:root { color-scheme: light dark; --ink: #1d2430; --dim: #5b6575; --page: #f4f5f8; --card: #fff; --line: #d5d9e1;
  --accent: #1f5fbf; --lit: #dce9fd; --good: #e0f3e6; --tap: #fff2cc; --vector: #8a3fb0; --bad: #fde4e1; --trap: #b3261e; }
@media (prefers-color-scheme: dark) { :root { --ink: #e3e7ee; --dim: #9aa5b5; --page: #14181f; --card: #1d232d;
  --line: #39424f; --accent: #7fb0ff; --lit: #233a5e; --good: #1c3527; --tap: #463c1a; --vector: #d3a0f0;
  --bad: #47211f; --trap: #ff8a80; } }
* { box-sizing: border-box; }
body { margin: 0; padding: 16px 24px; background: var(--page); color: var(--ink); font: 14px/1.4 system-ui, sans-serif; }
header { display: flex; flex-wrap: wrap; gap: 0 16px; align-items: baseline; justify-content: space-between; }
h1 { margin: 0; font-size: 19px; overflow-wrap: anywhere; }
h2 { margin: 0 0 8px; font-size: 16px; }
h3, h4, small { margin: 8px 0 4px; color: var(--dim); font-size: 12px; font-weight: 600; overflow-wrap: anywhere; }
p { margin: 8px 0 0; overflow-wrap: anywhere; }
a { color: var(--accent); }
:focus-visible { outline: 2px solid var(--ink); outline-offset: -2px; }
main { display: grid; grid-template-columns: 1fr 1fr; gap: 14px; margin-top: 10px; }
section { min-width: 0; padding: 14px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
pre, code, .values, .label, summary { font: 12px/1.45 ui-monospace, "DejaVu Sans Mono", monospace; }
pre { margin: 0; padding: 6px 10px; max-height: 34vh; overflow: auto; border-radius: 6px; background: var(--page); tab-size: 4; }
.note { color: var(--dim); }

#verdict > * { margin-top: 8px; padding: 6px 12px; border-radius: 6px; font-weight: 600; }
#verdict a { margin-left: 8px; }
#verdict div p { margin: 0; }
#verdict pre { padding: 4px 0 0; max-height: 9em; background: none; color: var(--ink); }
.agreed { background: var(--good); }
.doubt { background: var(--tap); }
.alarm { background: var(--bad); color: var(--trap); }
.differs { border: 1px solid var(--trap); }
mark { background: var(--bad); color: var(--trap); }

.listing { padding: 6px 0; counter-reset: line; }
.listing > * { display: block; padding: 0 8px 0 9em; text-indent: -9em; white-space: pre-wrap; overflow-wrap: anywhere;
  text-decoration: none; }
.listing > ::before { display: inline-block; min-width: 4.5em; color: var(--dim); text-align: right; text-indent: 0;
  white-space: pre; content: ""; }
.listing > span::before { counter-increment: line; content: counter(line) "   "; }
.listing > .linked::before { color: var(--accent); content: counter(line) " \2022  "; }
.listing > ins::before { counter-increment: line; content: counter(line) " + "; }
.listing > del::before { content: "- "; }
.listing > strong { padding-left: 4.5em; text-indent: 0; color: var(--trap); }
.listing > strong::before { display: none; }
ins { background: var(--good); }
del, .listing > strong, .listing > .trapped { background: var(--bad); }
.linked, .box, summary, button { cursor: pointer; }
.listing > .lit, .listing > .near { background: var(--lit); }

.built { font-weight: 600; }
.flows { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0 8px; max-height: 56vh; overflow: auto; }
.flows > p, .flow:has(.box + .box, .input) { grid-column: 1 / -1; }
.flow { margin-top: 8px; padding: 1px 8px 8px; border-radius: 8px; background: var(--page); }
.flow.fused { background: var(--good); }
.input { margin-bottom: 8px; padding-left: 8px; border-left: 2px solid var(--dim); }
ol { display: flex; flex-wrap: wrap; gap: 8px 16px; margin: 0; padding: 0; list-style: none; }
.box { position: relative; display: flex; flex: 1 1 84px; flex-direction: column; max-width: 320px; padding: 6px;
  overflow-wrap: anywhere; border: 1px solid var(--line); border-radius: 6px; background: var(--card); }
.box + .box::before { content: "\2192"; position: absolute; top: 6px; left: -15px; color: var(--dim); }
.box.vector { border-top: 3px solid var(--vector); padding-top: 4px; }
.box.tap, .label { background: var(--tap); }
.box.trapped { border-color: var(--trap); background: var(--bad); }
.box.lit, .box.near { box-shadow: 0 0 0 3px var(--accent); }
.box code { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 3; overflow: hidden; color: var(--dim); font-size: 11px; }
.box.lit code { display: block; }
.count, .stop { margin-top: 2px; color: var(--accent); font-size: 12px; font-weight: 600; }
.count.none { color: var(--dim); }
.stop { color: var(--trap); }
.values, .label { white-space: pre-wrap; }
.label { font-weight: 600; }
.box:not(.tap) .label::before { content: "tap "; font-weight: 400; }
footer { display: flex; flex-wrap: wrap; gap: 0 8px; margin-top: auto; padding-top: 4px; font-size: 11px; }
footer em { color: var(--vector); font-style: normal; font-weight: 600; }

#phases { grid-column: 1 / -1; }
[role="tablist"] { display: flex; flex-wrap: wrap; gap: 6px; margin-bottom: 10px; }
button { padding: 4px 10px; border: 1px solid var(--line); border-radius: 14px; background: var(--card); color: inherit; font: inherit; }
button.idle { border-style: dashed; color: var(--dim); }
button[aria-selected="true"] { border-color: var(--accent); background: var(--accent); color: var(--card); }
.phase:not([hidden]) { display: grid; grid-template-columns: minmax(0, 2fr) minmax(0, 1fr); gap: 14px; align-items: start; }
.phase .listing { max-height: 70vh; }
summary { overflow-wrap: anywhere; }
.where { color: var(--dim); }
.times { float: right; }
@media (max-width: 900px) { main, .phase:not([hidden]) { grid-template-columns: minmax(0, 1fr); } }
)css";

}  // namespace rewrite
