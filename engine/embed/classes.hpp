#pragma once

#include "egraph/extract/extract.hpp"
#include "egraph/runner.hpp"
#include "embed/importer.hpp"
#include "embed/worker.hpp"

namespace rewrite::embed {

// An e-graph that a caller changes and asks in any order. It is rebuilt when it is next asked, so many
// changes in a row cost one rebuild. Terms are known by their number, and mistakes are thrown as an Error.
class Classes {
 public:
  Classes(Worker& worker, const Importer& importer);

  std::size_t add(Term term);
  void merge(std::size_t one, std::size_t other);
  SaturationReport run(std::optional<std::int64_t> iterations, std::optional<std::int64_t> nodes);

  bool equal(std::size_t one, std::size_t other);
  Terms members(std::size_t term);
  // Null if it is unknown.
  Term fact(std::string_view name, std::size_t term);
  Term cheapest(std::size_t term);

 private:
  struct Added {
    Term term;
    egraph::Region region;
  };
  // What has been worked out since the last change.
  struct Answers {
    std::optional<egraph::ClassIndex> index;
    std::optional<egraph::Extractor> extractor;
    Map<std::size_t, Term> cheapest;
  };

  egraph::ClassId class_of(std::size_t term) const { return graph_.graph.find(added_[term].region.result); }
  template <class Work>
  void or_else_break(const Work& work);
  template <class Work>
  void change(const Work& work);
  Answers& settle();
  egraph::Runner& runner();
  void reject_contradiction();

  Program& program_;
  const Importer& importer_;
  const RuleSet& rules_;
  const SaturationOptions& usual_;
  SaturationOptions options_;
  RewriteContext context_;
  egraph::CostModel costs_;
  egraph::TermGraph graph_;
  std::optional<egraph::Runner> runner_;
  std::deque<Added> added_;
  Arena arena_;
  VariableSet merged_variables_;
  std::optional<Answers> answers_;
  std::size_t nodes_before_extraction_ = 0;
  bool is_broken_ = false;
};

}  // namespace rewrite::embed
