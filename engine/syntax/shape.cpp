#include "syntax/shape.hpp"

#include <algorithm>
#include <array>

#include "support/utf8.hpp"

namespace rewrite {
namespace {

using Shape = Phrase::Shape;

struct Keyword {
  std::string_view name;
  Shape shape;
  std::uint8_t header;
  std::ptrdiff_t widest = endless;  // beyond this it is broken, even where it would fit
};

// Past these, the eye no longer finds the parts of a declaration, or of a form that binds or branches.
constexpr std::ptrdiff_t widest_declaration = 100;
constexpr std::ptrdiff_t widest_control = 80;

constexpr auto keywords = std::to_array<Keyword>({
    {"def", Shape::Declaration, 4, widest_declaration},
    {"edef", Shape::Declaration, 4, widest_declaration},
    {"fact", Shape::Declaration, 4, widest_declaration},
    {"test", Shape::Declaration, 3, widest_declaration},
    {"goal", Shape::Declaration, 3, widest_declaration},
    {"rule", Shape::Declaration, 3, widest_declaration},
    {"equiv", Shape::Declaration, 3, widest_declaration},
    {"infer", Shape::Declaration, 3, widest_declaration},
    {"cost", Shape::Declaration, 3, widest_declaration},
    {"forall", Shape::Declaration, 2, widest_control},
    {"producer", Shape::Declaration, 4, 0},
    {"transformer", Shape::Declaration, 5, 0},
    {"consumer", Shape::Declaration, 5, 0},
    {"lam", Shape::Body, 2},
    {"as", Shape::Body, 2},
    {"assert", Shape::Body, 2},
    {"let", Shape::Body, 2, widest_control},
    {"loop", Shape::Body, 3, widest_control},
    {"while", Shape::Body, 2, widest_control},
    {"$join", Shape::Body, 2, widest_control},
    {"if", Shape::Call, 2, widest_control},
    {"cond", Shape::Call, 2, 0},
});

std::ptrdiff_t width_of(std::string_view text) {
  return text.find('\n') == std::string_view::npos ? static_cast<std::ptrdiff_t>(count_characters(text))
                                                   : endless;
}

bool is_parameter(const Phrase& phrase) { return phrase.items.size() > 2 && phrase.items[1].text == ":"; }
bool is_parameters(const Phrase& phrase) {
  return is_parameter(phrase) || (!phrase.items.empty() && is_parameter(phrase.items[0]));
}

// `((x y) value)`, as against `((x a) (y b))`.
bool is_unpacking(const Phrase& list) {
  return list.items.size() == 2 && list.items[1].items.size() != 2 &&
         std::ranges::all_of(list.items[0].items, &Phrase::is_word);
}

// `[[1 2] [3 4]]`, as against a structured name.
bool is_matrix(const Phrase& list) {
  const auto is_bracketed = [](const Phrase& phrase) { return phrase.text == "["; };
  return is_bracketed(list) && !list.items.empty() && std::ranges::all_of(list.items, is_bracketed);
}

// A variable may have a keyword's name, but its binding is too short to have a body.
const Keyword* keyword_of(const Phrase& list, bool is_declaration) {
  const auto* found = std::ranges::find(keywords, list.head(), &Keyword::name);
  if (found == keywords.end() || list.items.size() <= found->header || is_parameter(list)) return nullptr;
  return is_declaration || found->shape != Shape::Declaration ? found : nullptr;
}

// The clause of a `cond` can look like an unpacking, but its value goes under its test.
void classify_clauses(Phrase& cond) {
  for (Phrase& clause : cond.items) {
    if (clause.shape == Shape::Call && !clause.items[0].is_word()) clause.shape = Shape::Column;
  }
}

// Each row has a line, and one that is too long fills several.
void classify_matrix(Phrase& matrix) {
  matrix.shape = Shape::Column;
  if (matrix.width > widest_control) matrix.width = endless;
  for (Phrase& row : matrix.items) {
    if (!is_matrix(row)) row.shape = Shape::Parameters;
  }
}

void classify(Phrase& list, bool is_declaration) {
  if (const Keyword* keyword = keyword_of(list, is_declaration)) {
    list.shape = keyword->shape;
    list.header = keyword->header;
    if (list.width > keyword->widest) list.width = endless;
    if (keyword->name == "cond") classify_clauses(list);
  } else if (list.items.empty() || is_parameters(list)) {
    list.shape = Shape::Parameters;
  } else if (!list.items[0].is_word() && !is_unpacking(list)) {
    list.shape = Shape::Column;
    if (list.width > widest_control && !is_table(list)) list.width = endless;
  } else if (list.items.size() > 2 && is_parameters(list.items[1])) {  // a join point
    list.shape = Shape::Body;
    list.header = 2;
  } else {
    list.shape = Shape::Call;
  }
}

// The furthest that an item reaches when the list is broken in its usual way.
std::ptrdiff_t reach_of(const Phrase& list) {
  std::ptrdiff_t reach = 0;
  for (std::size_t index = 0; index < list.items.size(); ++index) {
    const bool is_last = index + 1 == list.items.size();
    std::ptrdiff_t indent = index == 0 ? 1 : list.items[0].width + 2;
    if (list.shape == Shape::Column || list.shape == Shape::Parameters) indent = 1;
    if (list.shape == Shape::Body && index >= list.header) indent = is_last && is_chain(list) ? 0 : 2;
    if (list.shape == Shape::Call && is_last && ends_in_lambda(list)) indent = 0;
    reach = std::max(reach, indent + list.items[index].needed);
  }
  return std::min(reach, endless);
}

void measure(Phrase& phrase, std::ptrdiff_t comfortable, bool is_declaration) {
  phrase.width = width_of(phrase.text);
  if (!phrase.is_list()) {
    phrase.needed = std::min(phrase.width, comfortable);
    return;
  }
  phrase.width += width_of(phrase.before_closing) + (phrase.items.empty() ? 1 : 0);
  for (Phrase& item : phrase.items) {
    measure(item, comfortable, is_declaration && phrase.head() == "forall" && &item == &phrase.items.back());
    phrase.width = std::min(phrase.width + width_of(item.before) + item.width + 1, endless);
  }
  // `()` and a structured name are words.
  if (is_matrix(phrase)) {
    classify_matrix(phrase);
  } else if (phrase.width >= endless || (phrase.text == "(" && !phrase.items.empty())) {
    classify(phrase, is_declaration);
  }
  phrase.needed = std::min(phrase.width, std::max(comfortable, reach_of(phrase)));
}

}  // namespace

void measure(Phrase& phrase, std::ptrdiff_t comfortable) { measure(phrase, comfortable, true); }

std::ptrdiff_t width_of(const std::vector<Remark>& remarks) {
  if (remarks.empty()) return 0;
  return remarks[0].place == Remark::Place::Inline ? width_of(remarks[0].text) + 1 : endless;
}

bool is_table(const Phrase& list) {
  return list.items.size() > 6 && !is_matrix(list) &&
         std::ranges::all_of(list.items, [](const Phrase& item) { return item.width <= small_width; });
}

bool ends_in_lambda(const Phrase& call) {
  const auto is_lambda = [](const Phrase& item) { return item.shape == Shape::Body && item.head() == "lam"; };
  return is_lambda(call.items.back()) && std::ranges::count_if(call.items, is_lambda) == 1 &&
         call.head() != "if";
}

bool is_chain(const Phrase& body) {
  const Phrase& last = body.items.back();
  return body.items.size() == 3 && last.shape == Shape::Body && last.head() == body.head() &&
         (body.head() == "let" || body.head() == "$join" || body.head() == "assert");
}

}  // namespace rewrite
