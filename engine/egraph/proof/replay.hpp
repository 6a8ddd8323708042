#pragma once

#include <optional>

#include "egraph/proof/genealogy.hpp"
#include "egraph/proof/trees.hpp"

namespace rewrite::egraph {

// Note [Replay]
// A firing joined two classes, but a step of a proof rewrites one term. To replay a firing, the term at hand
// is first rewritten, operand by operand, until it is an instance of the pattern; the firings for that are
// replayed in turn. Strictly, each variable is also rewritten to the term that its class began with, so that
// only earlier firings are needed and the replay must end. That makes long proofs, which go to those terms
// and straight back. So it is tried first with each variable taking the term as it stands.
class Replay {
 public:
  struct Outcome {
    Tree start;
    TreeSteps steps;
    std::vector<Lemma> lemmas;  // of those steps whose laws are not plain
  };

  Replay(const Ledger& ledger, Trees& trees) : ledger_(ledger), genealogy_(ledger), trees_(trees) {}

  // The two must be of one class. Nothing if that takes more than `most_work`.
  std::optional<Outcome> between(Specimens::Id from, Specimens::Id to, std::int64_t most_work);

 private:
  using Vertex = History::Vertex;
  using Move = Genealogy::Move;
  using Id = std::uint32_t;  // in `terms_`

  // A term, with the vertex that each of its nodes stands for.
  struct Placed {
    Tree tree = 0;
    Vertex vertex = 0;
    Node node;  // its operands are Ids
  };
  // A firing that is being replayed, and the term in each of its slots so far.
  struct Instance {
    Ledger::Firing firing{};
    Vertex right = 0;
    History::Time time = History::never;
    SmallVector<Id, 16> terms;
    Map<Specimens::Id, Id> specimens;
  };
  struct Exhausted {};

  // Each of these adds its steps, with the terms as they stand at its own place.
  void join(Id from, Id to, TreeSteps& steps);
  Id walk(Id term, Vertex goal, TreeSteps& steps);
  Id cross(Id term, const Move& move, TreeSteps& steps);
  Id fit(Id term, Slot slot, Instance& instance, TreeSteps& steps);
  template <class Rewrite>
  Id in_operands(Id term, TreeSteps& steps, const Rewrite& rewrite);

  Genealogy::Moves path(Vertex from, Vertex to);
  Vertex vertex_at(Slot slot, const Instance& instance);
  Id term_at(Slot slot, Instance& instance);
  Id term_of(Specimens::Id specimen, Instance& instance);
  Id first_term(Vertex vertex);
  Id place(Vertex vertex, const Node& node);
  void note_lemma(const Instance& instance);
  void spend(std::size_t work);

  const Ledger& ledger_;
  Genealogy genealogy_;
  Trees& trees_;
  std::vector<Placed> terms_{Placed()};
  Map<Vertex, Id> first_terms_;
  std::vector<Lemma> lemmas_;
  bool is_strict_ = false;
  std::int64_t work_left_ = 0;
};

}  // namespace rewrite::egraph
