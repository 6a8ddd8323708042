#include "embed/lease.hpp"

#include "syntax/render.hpp"

namespace rewrite::embed {
namespace {

constexpr std::size_t nodes_shown = 12;

}  // namespace

Lease::Lease(Engine::Pool& pool)
    : pool_(pool),
      worker_(pool.take()),
      scratch_(*worker_),
      importer_(worker_->program()),
      consultant_(worker_->program(), importer_, pool.hooks()) {}

Lease::~Lease() {
  scratch_.reset();
  if (is_sound_) pool_.give_back(std::move(worker_));
}

std::vector<Diagnostic> Lease::diagnostics_of(const std::function<void()>& work) {
  std::vector<Diagnostic> diagnostics;
  const auto report = [&] {
    for (const Problem& problem : caught_problems()) diagnostics.push_back(diagnostic_for(problem));
  };
  worker_->stack.run([&] {
    try {
      work();
    } catch (const Error&) {
      report();
    } catch (const std::exception&) {
      is_sound_ = false;
      report();
    }
  });
  return diagnostics;
}

// The text of a caller's source is not at hand, so the term stands where its line would.
Diagnostic Lease::diagnostic_for(const Problem& problem) {
  const Sources& sources = worker_->program().sources;
  const auto part = [&](Position position, std::string_view severity, const std::string& message) {
    const Importer::Site* site = importer_.site_at(position);
    if (site != nullptr) position = {};
    Diagnostic made = diagnose({position, message}, sources);
    made.rendered = render(position, severity, message, sources);
    if (site == nullptr) return made;
    if (const Place* place = site->placed->place.get()) {
      made.file = place->file;
      made.line = made.end_line = place->line;
      made.column = made.end_column = place->column;
      made.rendered = fmt::format("{}:{}:{}: {}: {}\n", made.file, made.line, made.column, severity, message);
    }
    made.rendered += fmt::format("  {}\n", to_string(*site->expr, nodes_shown));
    return made;
  };
  Diagnostic diagnostic = part(problem.position, "error", problem.message);
  for (const Note& each : problem.notes) {
    Diagnostic& note = diagnostic.notes.emplace_back(part(each.position, "note", each.message));
    note.severity = Diagnostic::Severity::Note;
    diagnostic.rendered += std::exchange(note.rendered, {});
  }
  return diagnostic;
}

}  // namespace rewrite::embed
