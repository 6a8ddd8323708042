#pragma once

#include <string>
#include <vector>

#include "egraph/rules/shape.hpp"
#include "egraph/terms/written_names.hpp"
#include "rule/compiled_rule.hpp"
#include "rule/observer.hpp"

namespace rewrite::egraph {

// A firing of a rule that is being explained, kept to see whether extraction makes use of it.
struct Finding {
  const Rule* rule;
  Term before;
  ClassId id;
  Node node;  // the root of `before`
};

// Tells an observer that wants terms what the rules did. A new class has no witness until the next rebuild,
// so the entries wait for that.
class Journal {
 public:
  // A match, and the result in `slots` if it has one.
  struct Entry {
    const Rule* rule;
    const std::vector<Part>* parts;
    Slot result = no_class;
    std::optional<Miss> miss;  // otherwise it fired
    std::vector<ClassId> classes;
    Node root;
  };

  Journal(TermGraph& source, Witnesses& witnesses, Observer& observer)
      : source_(source), witnesses_(witnesses), names_(source, witnesses), observer_(observer) {}

  void add(Entry entry, const Shape& shape, Slots slots);
  void flush();
  // Says why the pattern does not match at each term of the input that has its head.
  void explain_shapes(CompiledRule rule, Tables& tables);

  const std::vector<Finding>& findings() const { return findings_; }

 private:
  Term shown(const Entry& entry, Slot slot);
  Term term_at(const Entry& entry, Slot slot, Position at);

  TermGraph& source_;
  Witnesses& witnesses_;
  WrittenNames names_;
  Observer& observer_;
  std::vector<Entry> entries_;
  Set<std::tuple<const Rule*, ClassId, Miss::Cause>> missed_;
  Set<std::pair<const Rule*, ClassId>> matched_;  // by the rules that have `:with`
  std::vector<Finding> findings_;
};

}  // namespace rewrite::egraph
