#pragma once

#include "egraph/terms/tables.hpp"

namespace rewrite::egraph {

// Puts classes in place of bound variables, for beta reduction and for a change of level. It copies the
// witness, and only the part of it that mentions those variables; rules then find the copy's other members.
class Substitution {
 public:
  struct Replacement {
    Level level;
    std::uint32_t position;
    Type type;
    ClassId value;
    Level reach;  // the highest level of the value's free variables
  };

  Substitution(TermGraph& source, Tables& tables) : source_(source), tables_(tables) {}

  ClassId apply(ClassId id, Slice<Replacement> replacements);

  // Gives each binder whose level is now higher than it needs a copy at the right one. See Note [Levels].
  void lower_levels();

 private:
  // A binder that the copy has gone under. Frame 0 is none.
  struct Frame {
    std::uint32_t outer;
    Level from;
    Level to;
  };

  void start(Slice<Replacement> replacements);
  ClassId copy(ClassId id, std::uint32_t frame);
  Node copy_binder(const Node& node, VariableSet free, std::uint32_t frame);
  const Frame* binder_of(Level level, std::uint32_t frame) const;
  // The highest level in what a variable becomes, or nothing if it stays as it is.
  std::optional<Level> reach_of(VariableId variable, std::uint32_t frame) const;

  TermGraph& source_;
  Tables& tables_;
  Slice<Replacement> replacements_;
  std::vector<Frame> frames_;
  Map<std::tuple<std::uint32_t, Level, Level>, std::uint32_t> frame_numbers_;
  Map<std::pair<ClassId, std::uint32_t>, ClassId> copies_;
};

}  // namespace rewrite::egraph
