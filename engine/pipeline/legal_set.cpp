#include "pipeline/legal_set.hpp"

#include <algorithm>
#include <array>

#include "print/variable_names.hpp"

namespace rewrite {
namespace {

// What the emitter takes: everything but streams, and the library functions that rules must unfold.
bool is_core(Term term) {
  if (term.is(Kind::Stage) || term.is(Kind::Stream) || term.type().is_stage()) return false;
  if (!term.is(Kind::Call)) return true;
  const Function& callee = term.callee();
  return callee.primitive() != Primitive::None || callee.is_def() || !callee.body ||
         callee.declaration->is_native() || callee.recursive || is_own_edef(callee);
}

// These name and pass values, and do no work.
bool is_plumbing(Term term) {
  return term.is_atom() || term.is(Kind::Let) || term.is(Kind::Unpack) || term.is(Kind::Tuple) ||
         term.is(Kind::Get) || term.is(Kind::Jump) || term.is(Kind::Stage);
}

}  // namespace

bool LegalSet::add_form(std::string_view word) {
  if (std::ranges::count(legal_forms(), word) == 0 && !word.starts_with("get$")) return false;
  allows_core_ = allows_core_ || word == "core";
  forms_.emplace(word);
  return true;
}

bool LegalSet::allows(Term term) const {
  if (is_plumbing(term) || (allows_core_ && is_core(term))) return true;
  return term.is(Kind::Call) ? functions_.find(term.callee()) != nullptr
                             : forms_.contains(operation_name(term));
}

Symbol operation_name(Term term) {
  if (term.is(Kind::Call)) return term.callee().name;
  return Symbol(term.is(Kind::Apply) ? "lam" : form_name(term));
}

std::span<const std::string_view> legal_forms() {
  static constexpr auto words = std::to_array<std::string_view>(
      {"core", "if", "assert", "lam", "loop", "$join", "stream", "let", "tuple", "missing", "$dummy"});
  return words;
}

}  // namespace rewrite
