#pragma once

#include <map>

#include "api/session.hpp"
#include "editor/features.hpp"
#include "editor/text.hpp"
#include "front/mentions.hpp"

namespace rewrite::editor {

// One file's program, as far as the front end gets with it. The workspace must outlive it.
class Analysis {
 public:
  Analysis(const Workspace& workspace, const Path& file);

  const Text& text() const { return text_at(file_->start); }
  const Text& text_at(Position position) const;
  // Of the form that starts there, in whichever file.
  Span span_at(Position position) const;
  // Of the file itself.
  std::vector<const Form*> forms_around(Position position) const;

  // The declaration that holds the position, or null.
  const TopLevel* top_at(Position position) const;
  // The scope and the term of the form each time that it was elaborated.
  std::vector<const Mentions::Expression*> elaborations_of(const Form& form) const;
  // The file itself, and whatever else is not shipped.
  bool is_users(const TopLevel& top) const { return top.origin != Origin::Library || top.file == file_; }

  Job job;
  Session session{job};
  Program& program = session.program;
  Mentions mentions;
  std::vector<Problem> errors;       // that keep the program from running
  std::vector<Problem> test_errors;  // that fail only their test

 private:
  void elaborate_shipped_functions();
  void elaborate_tests();
  void elaborate_unfinished_rules();

  const Workspace& workspace_;
  const SourceFile* file_ = nullptr;
  std::vector<const TopLevel*> tops_;  // by position
  mutable std::map<const SourceFile*, Text> texts_;
};

// What a declaration of this topic declares.
Sort sort_of(Topic topic);

}  // namespace rewrite::editor
