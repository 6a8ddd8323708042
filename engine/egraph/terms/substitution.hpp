#pragma once

#include <functional>

#include "egraph/terms/specimens.hpp"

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
    Level reach;         // the highest level of the value's free variables
    std::uint32_t slot;  // that the rule has the value in
  };
  // The class of a copy, and the term that was made if specimens are kept.
  struct Copy {
    ClassId id;
    Specimens::Id specimen = Specimens::none;
  };
  using Renamed = std::function<void(Specimens::Id before, Specimens::Id after)>;

  // `specimens` may be null.
  Substitution(TermGraph& source, Tables& tables, Specimens* specimens)
      : source_(source), tables_(tables), specimens_(specimens) {}

  Copy apply(ClassId id, Slice<Replacement> replacements);

  // Gives each binder whose level is now higher than it needs a copy at the right one. See Note [Levels].
  // If specimens are kept, `renamed` is told of each copy that is news.
  void lower_levels(const Renamed& renamed);

 private:
  // A binder that the copy has gone under. Frame 0 is none.
  struct Frame {
    std::uint32_t outer;
    Level from;
    Level to;
  };

  // A node over classes, and the same over their specimens.
  struct Parts {
    Node classes;
    Node specimens;
  };

  static Parts node_of(Operator op, Copy first, Copy second, Copy third);
  Copy add(const Parts& parts);
  Copy kept(ClassId id);
  Copy leaf(Level level);
  void start(Slice<Replacement> replacements);
  Copy copy(ClassId id, std::uint32_t frame);
  Parts copy_binder(const Node& node, VariableSet free, std::uint32_t frame);
  const Frame* binder_of(Level level, std::uint32_t frame) const;
  // The highest level in what a variable becomes, or nothing if it stays as it is.
  std::optional<Level> reach_of(VariableId variable, std::uint32_t frame) const;

  TermGraph& source_;
  Tables& tables_;
  Specimens* specimens_;
  Slice<Replacement> replacements_;
  std::vector<Frame> frames_;
  Map<std::tuple<std::uint32_t, Level, Level>, std::uint32_t> frame_numbers_;
  Map<std::pair<ClassId, std::uint32_t>, Copy> copies_;
};

}  // namespace rewrite::egraph
