#include <algorithm>
#include <ranges>

#include "editor/analysis.hpp"
#include "editor/signature.hpp"
#include "front/elaborator.hpp"

namespace rewrite::editor {
namespace {

// Typed at the cursor, so that the front end meets a name there even if the user has not begun one.
constexpr std::string_view stand_in = "ANY";

Workspace with_stand_in(Workspace workspace, const Path& file, Point& point) {
  Sources sources;
  const std::string typed = workspace.text_of(file);
  const Text text(sources.add(file, typed), workspace);
  const Position cursor = text.position_of(point);
  point = text.point_of(cursor);
  workspace.set_text(
      file, fmt::format("{}{}{}{}", typed.starts_with("\xEF\xBB\xBF") ? typed.substr(0, 3) : "",
                        text.between(text.file().start, cursor), stand_in, text.between(cursor, text.end())));
  return workspace;
}

// The names that could stand in place of the innermost of some forms.
class Completer {
 public:
  Completer(const Analysis& analysis, std::vector<const Form*> around)
      : analysis_(analysis),
        around_(std::move(around)),
        word_(*around_.back()),
        top_(*analysis.top_at(word_.position)) {}

  std::vector<Completions::Item> items() {
    const Form& list = *around_.end()[-2];
    const bool is_head = &word_ == list.items.data();
    const auto is_here = [&](const Mentions::TypeUse& use) { return use.written.position == word_.position; };
    if (&list == top_.form && is_head) {
      for (const std::string_view word : top_level_words()) add(word, Sort::Keyword);
    } else if (&list == top_.form && word_.text.text().starts_with(':')) {
      add_options();
    } else if (std::ranges::any_of(analysis_.mentions.type_uses, is_here) ||
               (!is_head && (&word_ - 1)->is(":"))) {
      add_declared(Topic::Type);
      for (const std::string_view name : analysis_.program.declared.type_reader.names())
        add(name, Sort::Type);
    } else {
      add_expressions(is_head);
    }
    return std::move(items_);
  }

 private:
  void add(std::string_view name, Sort sort, std::string detail = {}) {
    // The library's `$` names are many, and mostly its own business.
    const bool is_wanted = !name.starts_with('$') || word_.text.text().starts_with('$');
    if (is_wanted && name != word_.text.text() && offered_.insert(name).second)
      items_.push_back({std::string(name), sort, std::move(detail)});
  }

  void add_expressions(bool is_head) {
    const bool in_rule = topic_of(*top_.form) == Topic::Rule;
    for (int index = scope(); index >= 0;) {
      const Mentions::Local& local = analysis_.mentions.locals[static_cast<std::size_t>(index)];
      if (!is_head || local.binding.is_callable()) add(local.name.text(), Sort::Variable, type_of(local));
      index = local.outer;
    }
    if (is_head && in_rule) add_declared(Topic::Fact);
    add_declared(Topic::Function);
    for (const std::string_view word :
         is_head ? Elaborator::words(in_rule) : std::vector<std::string_view>{"true", "false"})
      add(word, Sort::Keyword);
  }

  // That of the innermost form which the front end has reached.
  int scope() const {
    for (const Form* form : std::views::reverse(around_)) {
      if (const auto found = analysis_.elaborations_of(*form); !found.empty()) return found[0]->scope;
    }
    return -1;
  }

  // The program's own come before the library's.
  void add_declared(Topic topic) {
    for (const bool of_library : {false, true}) {
      for (const TopLevel& top : analysis_.mentions.tops) {
        const Form& form = *top.form;
        if (topic_of(form) != topic || form.size() < 2 || (top.origin == Origin::Library) != of_library)
          continue;
        const Form& name = topic == Topic::Type ? declared_type_name(form) : form[1];
        if (name.is_name()) add(name.text.text(), sort_of(topic), signature_of(top));
      }
    }
  }

  // Those that other declarations of this kind have.
  void add_options() {
    for (const TopLevel& top : analysis_.mentions.tops) {
      if (!top_.form->items[0].is_name() || !top.form->starts_with(top_.form->items[0].text.text())) continue;
      for (const Form& item : top.form->items) {
        if (item.is_name() && item.text.text().starts_with(':')) add(item.text.text(), Sort::Keyword);
      }
    }
  }

  const Analysis& analysis_;
  std::vector<const Form*> around_;
  const Form& word_;
  const TopLevel& top_;
  Set<std::string_view> offered_;
  std::vector<Completions::Item> items_;
};

}  // namespace

Completions complete(const Workspace& workspace, const Path& file, Point point) {
  const Workspace filled = with_stand_in(workspace, file, point);
  const Analysis analysis(filled, file);
  const std::vector<const Form*> around = analysis.forms_around(analysis.text().position_of(point));
  if (around.size() < 2 || !around.back()->is_name()) return {};
  const Span word = analysis.text().span_of(*around.back());
  if (word.end <= point) return {};  // the cursor is in a comment that follows it
  return {{word.file, word.begin, point}, Completer(analysis, around).items()};
}

}  // namespace rewrite::editor
