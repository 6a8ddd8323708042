#include "api/diagnostics.hpp"

#include <filesystem>

#include "eval/trap.hpp"
#include "syntax/reader.hpp"
#include "syntax/render.hpp"

namespace rewrite {
namespace {

constexpr std::size_t most_errors = 100;

Diagnostic locate(Diagnostic::Severity severity, Position position, const std::string& message,
                  const Sources& sources) {
  const Location location = sources.locate(position);
  const Location end = position ? sources.locate(end_of_form(sources.file_of(position), position)) : location;
  return {severity,  std::string(location.file), location.line, location.column, message, {}, {}, end.line,
          end.column};
}

}  // namespace

std::vector<Problem> caught_problems() {
  try {
    throw;
  } catch (Error& error) {
    std::vector<Problem> problems = std::move(error.problems);
    if (const std::size_t count = problems.size(); count > most_errors) {
      problems.resize(most_errors);
      problems.push_back({{}, fmt::format("{} more errors are not shown", count - most_errors)});
    }
    return problems;
  } catch (const TooLarge& failure) {
    return {{failure.position, failure.message}};
  } catch (const Trap& trap) {
    return {{trap.position, trap.message, trap.calls}};
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::filesystem::filesystem_error& error) {
    return {{{}, fmt::format("{}: {}", error.path1().string(), error.code().message())}};
  } catch (const std::system_error& error) {
    return {{{}, fmt::format("out of memory or threads: {}", error.what())}};
  } catch (const std::exception& error) {
    return {{{}, fmt::format("internal error: {}", error.what())}};
  }
}

Diagnostic diagnose(const Problem& problem, const Sources& sources) {
  using Severity = Diagnostic::Severity;
  Diagnostic diagnostic = locate(problem.is_warning ? Severity::Warning : Severity::Error, problem.position,
                                 problem.message, sources);
  for (const Note& note : problem.notes)
    diagnostic.notes.push_back(locate(Severity::Note, note.position, note.message, sources));
  diagnostic.rendered = render(problem, sources);
  return diagnostic;
}

Diagnostic out_of_memory() { return diagnose({{}, "out of memory"}, Sources()); }

}  // namespace rewrite
