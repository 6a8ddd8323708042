#include "front/loader.hpp"

#include <algorithm>

#include "front/mentions.hpp"

namespace rewrite {

const SourceFile& Loader::add_file(const std::filesystem::path& path, Origin origin, Position wanted_at) {
  std::error_code ignored;  // read_file reports a bad path
  const std::filesystem::path identity = std::filesystem::weakly_canonical(path, ignored);
  if (const auto known = files_.find(identity); known != files_.end()) return *known->second;
  const auto text = unsaved.find(identity);
  const SourceFile& file = text != unsaved.end() ? sources_.add(path, std::string(text->second))
                                                 : read_file(path, wanted_at, limits_, sources_);
  files_[identity] = &file;
  add(file, origin);
  return file;
}

std::span<const Form> Loader::read(const SourceFile& file) { return read_forms(file, limits_, forms_); }

void Loader::add(const SourceFile& file, Origin origin) {
  collecting(unreadable_, [&] {
    const Reading reading = read_past_mistakes(file, limits_, forms_);
    std::ranges::copy(reading.problems, std::back_inserter(syntax_errors_));
    std::ranges::copy(reading.damaged, std::back_inserter(damaged_));
    for (const Form& form : reading.forms) collecting(unreadable_, [&] { add_form(form, origin, file); });
  });
}

std::vector<Problem> Loader::with_syntax_errors(std::vector<Problem> problems) {
  std::ranges::sort(damaged_, {}, &Reading::Span::begin);
  std::ranges::stable_sort(problems, {}, &Problem::position);
  std::vector<Problem> kept = std::exchange(syntax_errors_, {});
  auto next = damaged_.begin();
  Position damaged_up_to;
  for (Problem& problem : problems) {
    for (; next != damaged_.end() && next->begin <= problem.position; ++next)
      damaged_up_to = std::max(damaged_up_to, next->end);
    if (problem.position >= damaged_up_to) kept.push_back(std::move(problem));
  }
  damaged_.clear();
  return kept;
}

void Loader::add_form(const Form& form, Origin origin, const SourceFile& file) {
  if (!form.starts_with("import")) {
    pending_.push_back({&form, &form, {}, origin, &file});
    return;
  }
  if (form.size() != 2 || form[1].kind != Form::Kind::String)
    fail(form.position, "expected (import \"FILE\")");
  const auto path = std::filesystem::path(file.name).parent_path() / form[1].text.text();
  const SourceFile& imported = add_file(path, origin, form[1].position);
  imports_[&file].push_back(&imported);
  if (mentions != nullptr) mentions->imports.push_back({&form[1], &imported});
}

std::vector<const SourceFile*> Loader::with_imports(const SourceFile& file) const {
  std::vector<const SourceFile*> ordered;
  Set<const SourceFile*> seen;
  const std::function<void(const SourceFile*)> visit = [&](const SourceFile* each) {
    if (!seen.insert(each).second) return;
    if (const auto found = imports_.find(each); found != imports_.end())
      std::ranges::for_each(found->second, visit);
    ordered.push_back(each);
  };
  visit(&file);
  return ordered;
}

std::vector<TopLevel> Loader::take_forms(std::vector<Problem>& problems) {
  std::vector<TopLevel> tops = std::exchange(pending_, {});
  problems = std::exchange(unreadable_, {});
  // Names that a broken file declares would all seem unknown, but an editor still asks about the others.
  if (!problems.empty() && mentions == nullptr) tops.clear();
  return taken_.emplace_back(std::move(tops));
}

void Loader::replay(const Loader& original, const std::function<void()>& check) {
  files_ = original.files_;
  imports_ = original.imports_;
  for (const std::vector<TopLevel>& tops : original.taken_) {
    pending_ = tops;
    check();
  }
}

}  // namespace rewrite
