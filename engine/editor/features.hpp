#pragma once

#include <functional>
#include <optional>
#include <set>

#include "editor/workspace.hpp"

// What an editor asks about a file. Each function reads the file's program afresh, and makes what it can of
// one with mistakes. A request that must be refused throws an Error with the reason.
namespace rewrite::editor {

struct Remark {
  Span span;
  std::string text;
};

struct Finding {
  Remark remark;
  bool is_warning = false;
  std::vector<Remark> notes;
};

struct Diagnosis {
  std::vector<Finding> findings;  // in the file, and in the others of its program
  std::set<Path> files;           // that were read, or looked for
  std::vector<Span> claims;       // the first word of each rule, test and goal of the file
  bool can_judge = false;
};

Diagnosis diagnose(const Workspace& workspace, const Path& file);

// The result of a claim in a phrase and, if it failed, in full.
using OnVerdict = std::function<void(const Remark& verdict, const std::optional<Finding>& failure)>;
void judge(const Workspace& workspace, const Path& file, const OnVerdict& on_verdict);

// The text is `.ks`.
std::optional<Remark> hover(const Workspace& workspace, const Path& file, Point point);

// What the innermost expression around the selection is optimised to, with the rules in comments.
Remark optimised(const Workspace& workspace, const Path& file, Point begin, Point end);

std::vector<Span> definitions(const Workspace& workspace, const Path& file, Point point);
std::vector<Span> references(const Workspace& workspace, const Path& file, Point point,
                             bool with_definitions);

// The name at the point, unless it is plain already that it cannot be renamed.
Span renameable(const Workspace& workspace, const Path& file, Point point);
// The places that are to hold the new name.
std::vector<Span> rename(const Workspace& workspace, const Path& file, Point point, const std::string& name);

enum class Sort : std::uint8_t { Variable, Function, Type, Fact, Rule, Test, Keyword };

struct Completions {
  struct Item {
    std::string name;
    Sort sort;
    std::string detail;
  };

  Span replaced;
  std::vector<Item> items;  // the nearest first
};

Completions complete(const Workspace& workspace, const Path& file, Point point);

struct Heading {
  std::string name;
  Sort sort;
  std::string keyword;
  Span whole;
  Span title;
};

std::vector<Heading> outline(const Workspace& workspace, const Path& file);

// The text that is to replace a span; nothing if the file is laid out already, or does not parse.
std::optional<Remark> formatted(const Workspace& workspace, const Path& file);

}  // namespace rewrite::editor
