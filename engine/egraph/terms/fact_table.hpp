#pragma once

#include <deque>

#include "egraph/terms/term_graph.hpp"
#include "rule/findings.hpp"

namespace rewrite::egraph {

// The declared facts of each class.
class FactTable {
 public:
  explicit FactTable(TermGraph& source) : source_(source), merger_(source.program) {}

  // Of a class as of the last rebuild.
  const Findings& operator[](ClassId id) const {
    return rows_[id < places_.size() ? places_[id] : 0].findings;
  }
  // Of a class that has facts.
  Type type_of(ClassId id) const { return rows_[places_[id]].type; }
  // Returns whether that changed the fact.
  bool add(ClassId id, Type type, const Found& found);
  // After a rebuild, gives each class the facts of those that it has absorbed. Returns the ones that changed.
  std::vector<ClassId> follow_merges();

 private:
  struct Row {
    ClassId id = no_class;
    Type type;
    Findings findings;
  };

  TermGraph& source_;
  Merger merger_;
  LargeVector<std::uint32_t> places_;  // by class, in `rows_`
  std::deque<Row> rows_{1};            // the first is for the classes of which nothing is known
};

}  // namespace rewrite::egraph
