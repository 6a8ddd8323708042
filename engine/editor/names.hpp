#pragma once

#include <map>

#include "editor/analysis.hpp"

namespace rewrite::editor {

// One name in the text, or the string that names a rule.
struct Name {
  Position at;
  Symbol text;
  Sort sort;
  // The names that declare what it means. A call in a rule or in a polymorphic def may mean several.
  SmallVector<Position, 1> targets;

  bool is_definition() const { return std::ranges::count(targets, at) > 0; }
};

// The front end's Mentions, gathered by the place of each name.
class Names {
 public:
  explicit Names(Analysis& analysis);

  // The name that holds the point or ends at it, or null.
  const Name* at(Point point) const;
  const std::map<Position, Name>& all() const { return names_; }

 private:
  void add(Position at, Symbol text, Sort sort, Position target);
  void add_variables();
  void add_facts();
  void add_declared_function(const TopLevel& top);
  void add_function(const Mentions::FunctionUse& use);
  void add_declarations(const Form& written, const FunctionName& name, Slice<const Declaration*> meant);
  void add_rules();

  Analysis& analysis_;
  std::map<Position, Name> names_;
};

}  // namespace rewrite::editor
