#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "front/rule.hpp"

namespace rewrite {

// A fact that a guard or a value has read.
struct FactRead {
  Symbol fact;
  Term subject;  // null if an e-graph does not hold it
  Term value;    // null if it is unknown
  const Rule* by = nullptr;
};

// Why a rule did not fire at a term with the right head.
struct Miss {
  enum class Cause : std::uint8_t {
    Shape,
    Type,
    Guard,
    Effect,
    Dependence,
    Recursion,
    Preempted,
    Dearer,
    Known,
    NoValue,  // of an `infer` or a `cost`
    Gives,    // one of those, which never fires, has given the value `found`
  };
  static constexpr int whole_pattern = 1000;

  Cause cause = Cause::Shape;
  int progress = 0;    // how many nodes of the pattern matched first
  Term wanted;         // the part of the rule's left side that failed, if one did
  Term found;          // the part of the term that it failed on, if any
  std::string detail;  // the guard that was not known to hold, the types that differ, the other rule's name
  std::vector<FactRead> facts;
};

// Watches either strategy at work, for statistics, `--trace`, `--verify` and `why`.
class Observer {
 public:
  virtual ~Observer() = default;

  // A firing that is refused does not happen. This is how `--verify` bisects.
  virtual bool allows(const Rule& /*rule*/) { return true; }
  // The terms are null where an e-graph has none at hand.
  virtual void fired(const Rule& /*rule*/, Term /*before*/, Term /*after*/) {}
  // An e-graph fires millions of times a second. It reports those firings together, unless terms are wanted.
  virtual bool wants_terms() const { return false; }
  virtual void fired_often(const Rule& rule, std::int64_t count) {
    while (count-- > 0) fired(rule, {}, {});
  }
  // The rule whose misses are wanted, by an observer that wants terms. Explaining them is slow.
  virtual bool explains(const Rule& /*rule*/) const { return false; }
  virtual void missed(const Rule& /*rule*/, Term /*term*/, const Miss& /*miss*/) {}
  // Whether to time each attempt, and report it to tried().
  virtual bool times_rules() const { return false; }
  virtual void tried(const Rule& /*rule*/, std::int64_t /*matches*/, double /*seconds*/) {}
};

// What the rules of one phase are applied in.
struct RewriteContext {
  const Function* function = nullptr;  // the definition being rewritten, if any
  const Set<Symbol>* kept = nullptr;   // names of functions that are not to be inlined
  Observer* observer = nullptr;

  bool keeps(const Function& callee) const { return kept != nullptr && kept->contains(callee.name); }
};

}  // namespace rewrite
