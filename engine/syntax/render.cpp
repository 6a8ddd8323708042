#include "syntax/render.hpp"

#include <algorithm>
#include <cctype>

#include "support/utf8.hpp"
#include "syntax/reader.hpp"

namespace rewrite {
namespace {

constexpr std::size_t context_width = 60;  // characters shown on each side of the caret in a long line
constexpr int most_lines = 3;              // of a span; of a longer one, the first and the last

bool is_control(char byte) { return byte != '\t' && std::iscntrl(static_cast<unsigned char>(byte)) != 0; }

// A `mark` under each character of the text. A tab stays one, so that the two lines keep in step.
std::string underlining(std::string_view text, char mark) {
  std::string marks;
  for (auto tab = text.find('\t'); tab != std::string_view::npos; tab = text.find('\t')) {
    marks.append(count_characters(text.substr(0, tab)), mark) += '\t';
    text.remove_prefix(tab + 1);
  }
  return marks.append(count_characters(text), mark);
}

// The line, and under it `first_mark` and tildes for the bytes from `begin` to `end`.
std::string marked_line(std::string_view line, std::size_t begin, std::size_t end, char first_mark) {
  const bool is_long = line.size() > 3 * context_width;
  std::string before(line.substr(0, begin));
  if (const std::size_t column = count_characters(before); is_long && column > context_width) {
    before.replace(0, offset_of_character(before, column - context_width), "...");
  }
  const std::string after = abridged(line.substr(begin), is_long ? context_width : line.size());
  std::string shown = before + after;
  std::ranges::replace_if(shown, is_control, ' ');
  std::string marks = underlining(std::string_view(after).substr(0, end - begin), '~');
  marks.replace(0, 1, 1, first_mark);
  return fmt::format("  {}\n  {}{}\n", shown, underlining(before, ' '), marks);
}

std::string excerpt(Position position, bool first_line_only, const Sources& sources) {
  const SourceFile& file = sources.file_of(position);
  const Position end = end_of_form(file, position);
  const int first = sources.locate(position).line;
  // A string may seem to run on only because its quote is missing.
  const bool is_string = file.text[position.offset - file.start.offset] == '"';
  const int last = first_line_only || is_string ? first : sources.locate(end).line;
  std::string text;
  for (int number = first; number <= last; ++number) {
    if (number > first && last - first >= most_lines) {
      text += "  ...\n";
      number = last;
    }
    const std::uint32_t start = file.start.offset + file.line_starts[static_cast<std::size_t>(number - 1)];
    const std::string_view line = sources.locate({start}).line_text;
    const std::size_t begin = number == first ? position.offset - start : line.find_first_not_of(" \t");
    if (begin != std::string_view::npos)
      text += marked_line(line, begin, end.offset - start, number == first ? '^' : '~');
  }
  return text;
}

}  // namespace

std::string render(Position position, std::string_view severity, std::string_view message,
                   const Sources& sources) {
  const std::string heading = fmt::format("{}: {}: {}\n", sources.describe(position), severity, message);
  return position ? heading + excerpt(position, severity == "note", sources) : heading;
}

std::string render(const Problem& problem, const Sources& sources) {
  std::string text =
      render(problem.position, problem.is_warning ? "warning" : "error", problem.message, sources);
  for (const Note& note : problem.notes) text += render(note.position, "note", note.message, sources);
  return text;
}

}  // namespace rewrite
