#pragma once

#include <map>
#include <memory>

#include "egraph/core/rewriter.hpp"
#include "egraph/rules/company.hpp"
#include "egraph/rules/journal.hpp"
#include "egraph/rules/ledger.hpp"
#include "egraph/rules/right_side.hpp"
#include "egraph/rules/specialiser.hpp"
#include "rule/recursion.hpp"

namespace rewrite::egraph {

class Inference;
class Pricing;

// What the rules of one saturation work with.
struct Workshop {
  Workshop(TermGraph& graph, const RewriteContext& given, const ClassIndex& index, Ledger* proofs);
  ~Workshop();

  TermGraph& source;
  const RewriteContext& context;
  Ledger* ledger;  // if proofs are wanted
  Tables tables;
  Witnesses witnesses;
  Substitution substitution;
  Calculator calculator;
  Company company;
  Replacements replacements;
  Recursion recursion;
  std::optional<Journal> journal;        // if the observer wants terms
  std::unique_ptr<Inference> inference;  // if there are `infer`s
  std::unique_ptr<Pricing> pricing;      // if there are `cost`s
  bool lacks_shapes = false;             // specialising has met its limit
  bool has_dropped_variable = false;
  bool ignores_traps = false;
};

// A compiled rule at one shape, run on classes. Its right side is expanded when it first matches.
class ClassRule : public Action {
 public:
  // The specialiser is in the middle of visiting this shape.
  ClassRule(Workshop& workshop, const Specialiser& specialiser, Shape shape, Match match);

  // False if the guard fails at this shape, whatever is matched.
  bool can_fire() const { return can_fire_; }
  const Query& query() const { return shape_.query; }
  // For a later visit of the same shape, when there are more operators for a `$is` to match.
  void revisit(const Specialiser& specialiser, const Match& match);

  bool holds(std::size_t condition, Slots slots) override;
  std::size_t apply(Batch& batch) override;

 private:
  struct Test {
    Formula formula;
    const Form* form;
  };
  // The search asks about the same classes many times in a row.
  struct Answer {
    Stamp asked = 0;
    SmallVector<ClassId> classes;
    bool holds = false;
  };
  // A right side, or why there is none.
  struct Expansion {
    std::optional<RightSide> side;
    Miss refusal;
    std::uint32_t law = 0;  // in the ledger
  };

  bool ask(std::size_t condition, Slots slots);
  std::vector<Test> expand_guard(const Specialiser& specialiser, const Shape& shape, Match match);
  const Expansion& expansion_for(Slots slots);
  std::size_t apply(const Expansion& expansion, Batch& batch);
  Batch::Rows screen(const RightSide& side, Batch& batch);
  Batch::Rows add(const RightSide& side, Batch& batch, Batch::Rows one_way);
  void subsume(const RightSide& side, Batch& batch);
  SmallVector<const Formula*> formulas_of(const RightSide& side) const;
  bool missed(Slots slots, Miss::Cause cause, std::string detail, std::vector<FactRead> facts = {});

  Workshop& workshop_;
  Shape shape_;
  Match match_;
  const Rule& rule_;
  std::vector<Test> tests_;      // after the shape's own
  std::vector<Answer> answers_;  // the last of each condition
  bool can_fire_ = true;
  SmallVector<Slot> static_slots_;  // see Note [Static slots]
  std::map<SmallVector<ClassId>, Expansion> expansions_;
};

}  // namespace rewrite::egraph
