#include "syntax/format.hpp"

#include <new>

#include "api/diagnostics.hpp"
#include "rewrite/rewrite.hpp"
#include "syntax/reader.hpp"

namespace rewrite::inline v1 {
namespace {

Formatted format_or_diagnose(const Source& source, const Limits& limits) {
  Formatted result;
  Sources sources;
  try {
    const std::string bytes = source.text ? *source.text : read_bytes(source.path, {}, limits);
    result.text = format_source(sources.add(name_of_file(source.path), bytes), limits);
    result.is_changed = result.text != bytes;
  } catch (const std::exception&) {
    result.status = Status::Failure;
    for (const Problem& problem : caught_problems()) result.diagnostics.push_back(diagnose(problem, sources));
  }
  return result;
}

}  // namespace

Formatted format(const Source& source, const Limits& limits) {
  try {
    return format_or_diagnose(source, limits);
  } catch (const std::bad_alloc&) {
    return {{.status = Status::Failure, .diagnostics = {out_of_memory()}}};
  }
}

}  // namespace rewrite::inline v1
