#pragma once

#include <map>
#include <memory>

#include "egraph/rules/class_rule.hpp"

namespace rewrite::egraph {

// Runs `infer`s or `cost`s on classes. They match as rules do, but compute a value where a rule adds nodes.
class Survey {
 public:
  virtual ~Survey() = default;

  // Those that the rule has by now.
  void add_shapes(const CompiledRule& rule, Specialiser& specialiser);

 protected:
  // One of them at one shape. Its guard is no part of the search, since it may hold only later.
  struct Probe : Action {
    Probe(Survey& owner, const CompiledRule& rule, Shape its_shape);

    bool holds(std::size_t condition, Slots slots) override;
    std::size_t apply(Batch& batch) override;

    Survey& survey;
    const CompiledRule& compiled;
    Shape shape;
    std::vector<Formula> guard;
    Formula value;
    Type type;  // of the value; null if it has none at this shape
  };

  explicit Survey(Workshop& workshop);

  // Whether the value is of a type that is any use.
  virtual bool is_wanted(const Probe& probe) const = 0;
  virtual void matched(const Probe& probe, Slots slots) = 0;

  // Reports the matches that hold a node which is new since the last search, or else all of them.
  void search(bool all);
  // Nothing unless the guard holds, and every fact that the value reads is known.
  std::optional<Value> value_at(const Probe& probe, Slots slots);

  Workshop& workshop_;
  Rewriter rewriter_;
  Calculator calculator_;

 private:
  void add(Specialiser::Identity identity, const Specialiser& specialiser, const Shape& shape,
           const Match& match);
  void explain(const Probe& probe, Slots slots, Miss miss);

  Rewriter::Account& account_;
  std::map<std::pair<const CompiledRule*, Specialiser::Identity>, std::unique_ptr<Probe>> probes_;
};

}  // namespace rewrite::egraph
