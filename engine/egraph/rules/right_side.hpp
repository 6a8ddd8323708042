#pragma once

#include <vector>

#include "egraph/core/batch.hpp"
#include "egraph/rules/shape_expander.hpp"
#include "egraph/rules/traps.hpp"
#include "egraph/terms/substitution.hpp"

namespace rewrite::egraph {

// A right side at one shape, as steps that each fill a slot for a whole batch of matches.
struct RightSide {
  // A slot whose class has free variables, or a level.
  struct Source {
    Slot slot;
    SmallVector<Slot, 2> bound;  // the levels whose variables do not count
    bool is_level = false;
  };
  using Reach = std::vector<Source>;

  // What one parameter of a body becomes.
  struct Argument {
    Slot level;
    SmallVector<Slot, 2> inside;  // the levels that may hide it
    std::uint32_t position;
    Operator variable;
    Slot value;
    Reach reach;
  };

  struct Step {
    enum class Kind : std::uint8_t { Add, Level, Substitute };

    Kind kind = Kind::Add;
    Slot result = no_class;
    Node node;    // to add; of a substitution, `first` is the body
    Reach reach;  // that a level must be above
    std::vector<Argument> arguments;
    Slot specimen = no_class;  // holds that of a substitution's result, in place of a class
  };

  struct Evaluation {
    Slot result;
    Formula formula;
    Type type;
  };

  std::vector<Evaluation> evaluations;  // these go first, since they can fail
  std::vector<Step> steps;
  Slot result = no_class;
  std::vector<Part> parts;  // by slot, with those of the left side
  Hazards hazards;
  bool binds = false;           // it makes a binder, or substitutes
  bool drops_variable = false;  // so a class may come to have fewer free variables
};

// Throws an Error if the term cannot be built from classes.
RightSide compile_right_side(Vocabulary& vocabulary, const Shape& shape, const ShapeExpander& expander,
                             Term term);

// Runs one step for each match of the batch.
void run_step(const RightSide::Step& step, Batch& batch, TermGraph& source, Tables& tables,
              Substitution& substitution);

}  // namespace rewrite::egraph
