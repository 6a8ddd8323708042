#pragma once

#include <deque>
#include <optional>

#include "egraph/core/table.hpp"
#include "egraph/terms/fact_table.hpp"
#include "rule/range.hpp"

namespace rewrite::egraph {

// A bound variable in a VariableSet: each level has a block of 64 ids, which all late positions share.
constexpr unsigned level_shift = 6;
constexpr unsigned last_offset = 61;
constexpr unsigned label_offset = 62;
constexpr unsigned named_offset = 63;  // any variable of a fixed node
inline unsigned offset_of(Type type, std::size_t position) {
  return type.is(TypeKind::Label) ? label_offset
                                  : static_cast<unsigned>(std::min<std::size_t>(position, last_offset));
}
constexpr VariableId id_of(Level level, unsigned offset) { return VariableId{level << level_shift | offset}; }
constexpr Level level_of(VariableId id) { return ordinal(id) >> level_shift; }
constexpr unsigned offset_of(VariableId id) { return ordinal(id) & named_offset; }

// What is known of each class, as of the last rebuild. A table costs nothing until it is first read.
class Tables {
 public:
  // Two different literals in one class.
  struct Contradiction {
    Term one;
    Term other;
  };

  // The best that any member does.
  struct Summary {
    Traits traits = Traits::None;
    bool is_trivial = false;
    bool is_known = false;
    Node node;  // that last improved it
  };

  // The smallest member, counting a bound variable as large, so that it has no more of them than it needs.
  struct Witness {
    std::uint64_t weight = UINT64_MAX;
    std::uint32_t height = 0;  // above those of its operands, even where the weights have run out of bits
    std::uint32_t size = 0;
    Node node;
  };

  enum class Column : std::uint8_t { Value, Range, Summary, Witness };

  explicit Tables(TermGraph& source) : facts(source), source_(source), vocabulary_(source.vocabulary) {}

  // To be called after each rebuild. The nodes in or over a class whose facts changed count as new.
  void update();
  // Straight after a rebuild, has the nodes in or over these classes count as new.
  void restamp(const std::vector<ClassId>& changed);

  // If some member is a constant, or a primitive of operands that have values. Otherwise null.
  const Value* value(ClassId id) {
    const Constant* known = constant(id);
    return known != nullptr ? &known->value : nullptr;
  }
  // Whether some member is a constant as it is written.
  bool is_constant(ClassId id) { return constant(id) != nullptr && constant(id)->is_written; }
  Range range(ClassId id);
  const Summary& summary(ClassId id);
  bool has(ClassId id, Traits traits) { return has_any(summary(id).traits, traits); }
  const Witness& witness(ClassId id);
  // Those of the witness. Their intersection over the members would be wrong: {i - i, j - j} has no closed
  // one.
  VariableSet free(ClassId id);
  VariableSet free_in_operands(const Node& node);
  bool jumps(ClassId id);

  // The member from which a table last learnt something of the class, as it was then. It may have no
  // operator.
  Node origin(Column column, ClassId id);

  // The operands of a node, with the pairs taken apart.
  SmallVector<ClassId> operands_of(const Node& node);
  std::size_t id_count() const { return id_count_; }
  std::span<const Member> members() const { return source_.graph.members().first(member_count_); }

  // The table of values finds these.
  void look_for_contradictions() { constant(no_class); }
  const std::optional<Contradiction>& contradiction() const { return contradiction_; }

  FactTable facts;  // which Inference fills

 private:
  struct Constant {
    Value value;
    Node node;
    bool is_written = false;
  };
  struct Bounds {
    Range range;
    int narrowings = 0;
    Node node;
  };

  const Constant* constant(ClassId id) {
    if (!constants_.is_kept()) update_constants();
    return constants_[id] != 0 ? &known_[constants_[id] - 1] : nullptr;
  }
  template <class Fact, class Improve>
  std::vector<ClassId> update(Table<Fact>& table, const Improve& improve);
  std::vector<ClassId> update_constants();
  std::vector<ClassId> update_ranges();
  std::vector<ClassId> update_summaries();
  std::vector<ClassId> update_witnesses();
  bool improve_constant(const Member& member, std::uint32_t& index);
  std::optional<Constant> constant_of(const Node& node);
  Range range_of(const Node& node);

  TermGraph& source_;
  const Vocabulary& vocabulary_;
  std::size_t member_count_ = 0;
  std::size_t id_count_ = 0;
  Stamp now_ = 0;

  Table<std::uint32_t> constants_;  // from 1, in `known_`
  std::deque<Constant> known_;
  std::vector<bool> has_value_;  // by operator: whether it can
  std::optional<Contradiction> contradiction_;
  Table<Bounds> ranges_;
  Table<Summary> summaries_;
  Table<Witness> witnesses_;
  std::vector<std::optional<VariableSet>> free_;
  std::optional<Arena> free_sets_;
};

}  // namespace rewrite::egraph
