#include "egraph/extract/fingerprint.hpp"

#include "support/containers.hpp"
#include "support/hash.hpp"
#include "support/stack.hpp"

namespace rewrite::egraph {
namespace {

class Fingerprinter {
 public:
  std::uint64_t of(Term term, std::size_t depth) {
    check_stack();
    if (term.is(Kind::Variable)) return variables_[term];
    if (term.is(Kind::Get)) return component(of(term[0], depth), term.component());
    const Slice<Term> binders = term.binders();
    if ((term.is(Kind::Let) || term.is(Kind::Unpack)) && term[0].is_pure()) {
      const std::uint64_t value = of(term[0], depth);
      for (std::size_t i = 0; i < binders.size(); ++i)
        variables_[binders[i]] = term.is(Kind::Let) ? value : component(value, i);
      return of(term.body(), depth);
    }
    for (std::size_t i = 0; i < binders.size(); ++i)
      variables_[binders[i]] = mix(start(Kind::Variable, depth), i);
    std::uint64_t hash =
        mix(start(term.kind(), hash_value(term.type())), static_cast<std::uint64_t>(term.node().bits));
    for (std::size_t i = 0; i < term.operands().size(); ++i)
      hash = mix(hash, of(term[i], depth + (i >= term.strict_count() && !binders.empty() ? 1 : 0)));
    return hash;
  }

 private:
  static std::uint64_t start(Kind kind, std::uint64_t value) {
    return mix(mix(1, static_cast<std::uint64_t>(kind) + 2), value);
  }
  static std::uint64_t component(std::uint64_t tuple, std::size_t index) {
    return mix(start(Kind::Get, index), tuple);
  }

  Map<Term, std::uint64_t> variables_;
};

}  // namespace

std::uint64_t fingerprint(Term term) { return Fingerprinter().of(term, 0); }

}  // namespace rewrite::egraph
