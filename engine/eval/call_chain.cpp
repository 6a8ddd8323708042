#include "eval/call_chain.hpp"

#include <ranges>

#include "ir/function.hpp"
#include "support/text.hpp"

namespace rewrite::eval {
namespace {

constexpr std::size_t innermost_shown = 8;
constexpr std::size_t outermost_shown = 3;

struct RepeatedCall {
  Term call;
  std::size_t count = 0;
};

Note describe_call(const RepeatedCall& each) {
  const Term function = each.call.is(Kind::Apply) ? each.call[0] : Term();
  const Symbol name = !function                     ? each.call.callee().name
                      : function.is(Kind::Variable) ? function.name()
                                                    : Symbol("lam");
  const std::string times = each.count > 1 ? fmt::format(" {} times over", each.count) : "";
  return {each.call.position(), fmt::format("in `{}`, called here{}", name.text(), times)};
}

}  // namespace

std::vector<Note> describe_calls(Slice<Term> calls, Position trap) {
  std::vector<RepeatedCall> chain;
  for (const Term call : std::views::reverse(calls)) {
    // A trap inside the library is already laid at the call.
    if (chain.empty() && call.position() == trap) continue;
    if (chain.empty() || chain.back().call != call) chain.push_back({call});
    ++chain.back().count;
  }
  std::vector<Note> notes;
  std::size_t skipped = 0;
  for (std::size_t i = 0; i < chain.size(); ++i) {
    if (i >= innermost_shown && i + outermost_shown < chain.size()) {
      skipped += chain[i].count;
      continue;
    }
    if (skipped > 0)
      notes.push_back({{}, fmt::format("through {}", counted(std::exchange(skipped, 0), "more call"))});
    notes.push_back(describe_call(chain[i]));
  }
  return notes;
}

}  // namespace rewrite::eval
