#pragma once

#include <set>

#include "editor/names.hpp"

namespace rewrite::editor {

// The names of one file's program, at places that other programs can compare with theirs.
struct Usage {
  struct Use {
    Symbol text;
    std::set<Span> targets;
  };

  // Of the names, it keeps those that are spelled in one of these ways.
  Usage(const Workspace& workspace, const Path& file, Slice<Symbol> spellings);

  Path root;
  std::map<Span, Use> uses;
  std::set<Path> shipped;
  // Where the first spelling stands in a part that the front end could not read.
  std::vector<Span> unread;
  std::size_t errors = 0;
  std::string first_error;
};

// The files whose programs may use what the name means, `file` first.
std::vector<Path> possible_users(const Workspace& workspace, const Path& file, const Analysis& analysis,
                                 const Name& name);

std::set<Span> targets_of(const Analysis& analysis, const Name& name);
bool overlap(const std::set<Span>& some, const std::set<Span>& others);

}  // namespace rewrite::editor
