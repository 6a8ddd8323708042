#include "print/unparser.hpp"

#include <algorithm>

#include "print/type_aliases.hpp"
#include "syntax/literal.hpp"

namespace rewrite {
namespace {

Form word(Symbol text) { return {.kind = Form::Kind::Name, .text = text}; }
Form word(std::string_view text) { return word(Symbol(text)); }

bool is_binding(Term term) { return term.is(Kind::Let) || term.is(Kind::Unpack); }

// Whether the call is one that a literal such as [[1 2] [3 4]] stands for.
bool is_tensor_literal(Term call) {
  const Function& callee = call.callee();
  if (callee.name != "$reshape" || callee.declaration == nullptr || !callee.declaration->is_library())
    return false;
  if (call.operands().size() != 2 || !call[0].is(Kind::Tuple) || call[0].operands().size() < 2 ||
      call[1].primitive() != Primitive::VecInit)
    return false;
  // The brackets of an element would read as further dimensions.
  if (const Type element = call.type().element(); element.is(TypeKind::Tensor) && element.rank() > 1)
    return false;
  std::int64_t count = std::ssize(call[1].operands());
  for (const Term extent : call[0].operands()) {
    if (!extent.is(Kind::Literal) || extent.integer() <= 0 || count % extent.integer() != 0) return false;
    count /= extent.integer();
  }
  return count == 1;
}

}  // namespace

Form Unparser::list(Slice<Form> items) { return {.items = arena_.copy(items)}; }

Form Unparser::standing_for(Term term, Form form) const {
  if (options_.origins != nullptr) (*options_.origins)[form.items.data()] = term;
  return form;
}

Form Unparser::type_word(Type type) const {
  if (options_.aliases != nullptr) return word(options_.aliases->spell(type));
  return word(options_.most_nodes == SIZE_MAX ? to_source(type) : to_string(type));
}

Form Unparser::head_of(Term term) const { return word(spelling_.of_form(form_name(term))); }

Form Unparser::definition(const Function& function) {
  return list({word("def"), word(spelling_.of_function(function)), type_word(function.result),
               parameters(root_.binders()), unparse(root_.body())});
}

Form Unparser::unparse(Term term) {
  if (const Symbol name = term.is(Kind::Get) ? names_.of_component(term) : Symbol()) return word(name);
  if (++nodes_ > options_.most_nodes && !term.is_atom()) return word("...");
  switch (term.kind()) {
    case Kind::Literal: return literal(term);
    case Kind::Variable: return word(names_[term]);
    case Kind::Dummy:
      return list({head_of(term),
                   type_word(term.type().is(TypeKind::Optional) ? term.type().element() : term.type())});
    case Kind::Call: {
      if (is_tensor_literal(term)) return rows(term[0].operands(), term[1].operands());
      const Declaration* declaration = term.callee().declaration;
      const bool is_variadic = declaration != nullptr && declaration->variadic;
      const bool takes_tuple = (options_.one_argument && !is_variadic) || term.primitive() == Primitive::Some;
      return standing_for(term,
                          call(word(spelling_.of_function(term.callee())), term.operands(), takes_tuple));
    }
    case Kind::Apply: return call(unparse(term[0]), term.operands().subspan(1), options_.one_argument);
    case Kind::Jump: return call(unparse(term[0]), term.operands().subspan(1));
    case Kind::Lambda: return lambda(term);
    case Kind::Let:
    case Kind::Unpack: return let_chain(term);
    case Kind::Loop: return loop(term);
    case Kind::Join: return join(term);
    case Kind::Stage: return term == root_ ? stage(term) : stream({term});
    case Kind::Stream: return stream(term.operands());
    case Kind::Repeat: return word(to_string(unparse(term[0])) + " ...");
    default: return call(head_of(term), term.operands());
  }
}

Form Unparser::literal(Term term) const {
  switch (term.type().kind()) {
    case TypeKind::Integer: return {.kind = Form::Kind::Integer, .bits = term.integer()};
    case TypeKind::Float: return word(float_literal(term.floating(), options_.single_precision));
    case TypeKind::Bool: return word(term.boolean() ? "true" : "false");
    default: return {.kind = Form::Kind::String, .text = term.name()};
  }
}

Form Unparser::rows(Slice<Term> extents, Slice<Term> elements) {
  if (extents.empty()) return unparse(elements[0]);
  const std::size_t stride = elements.size() / static_cast<std::size_t>(extents[0].integer());
  Forms items;
  for (std::size_t start = 0; start < elements.size(); start += stride) {
    const bool is_cut = nodes_ > options_.most_nodes;
    items.push_back(is_cut ? word("...") : rows(extents.subspan(1), elements.subspan(start, stride)));
    if (is_cut) break;
  }
  return {.kind = Form::Kind::Brackets, .items = arena_.copy(Slice<Form>(items))};
}

Form Unparser::call(Form head, Slice<Term> operands, bool as_one_argument) {
  if (as_one_argument && operands.size() != 1) return list({head, call(word("tuple"), operands)});
  Forms items{head};
  for (const Term operand : operands) {
    const bool is_cut = nodes_ > options_.most_nodes;
    items.push_back(is_cut ? word("...") : unparse(operand));
    if (is_cut) break;
  }
  return list(items);
}

Form Unparser::stage(Term term) {
  return standing_for(term, call(word(spelling_.of_function(term.callee())), term.operands()));
}

Form Unparser::stream(Slice<Term> stages) {
  Forms items{word(spelling_.of_form("stream"))};
  for (const Term each : stages) items.push_back(each.is(Kind::Stage) ? stage(each) : unparse(each));
  return list(items);
}

Form Unparser::parameters(Slice<Term> variables) {
  Forms items;
  for (const Term variable : variables) {
    items.push_back(list({word(names_.bind(variable)), word(":"), type_word(variable.type())}));
  }
  return items.size() == 1 ? items[0] : list(items);
}

Form Unparser::lambda(Term term) {
  const std::size_t outside = names_.depth();
  const Form result = list({head_of(term), parameters(term.binders()), unparse(term.body())});
  names_.leave(outside);
  return result;
}

// `(let ((a b) (c d)) e)` may be two bindings or the unpacking of a call, so that shape is never written.
Form Unparser::let_chain(Term term) {
  const std::size_t outside = names_.depth();
  const Form head = head_of(term);
  Forms bindings;
  do {
    const Form value = unparse(term[0]);
    Forms names;
    for (const Term variable : term.binders()) names.push_back(word(names_.bind(variable)));
    bindings.push_back(term.is(Kind::Let) ? standing_for(term.binders()[0], list({names[0], value}))
                                          : list({list(names), value}));
    term = term.body();
  } while (is_binding(term) && ++nodes_ <= options_.most_nodes);
  const Form body = unparse(term);
  names_.leave(outside);

  const Form& first = bindings[0];
  if (bindings.size() == 2 && first[0].is_name() && !first[1].is_list()) {
    return list({head, first, list({head, list({bindings[1]}), body})});
  }
  const bool stands_alone = bindings.size() == 1 && (first[0].is_name() || first[1].size() != 2);
  return list({head, stands_alone ? first : list(bindings), body});
}

Form Unparser::loop(Term term) {
  Forms variables;
  for (const Term initial : term.operands().first(term.variables().size()))
    variables.push_back(unparse(initial));
  const std::size_t outside = names_.depth();
  const Form label = word(names_.bind(term.label()));
  for (std::size_t i = 0; i < variables.size(); ++i) {
    variables[i] = list({word(names_.bind(term.variables()[i])), variables[i]});
  }
  Forms items{head_of(term), label, list(variables), unparse(term.body())};
  names_.leave(outside);
  if (term.body().type() != term.type()) items.insert(items.end(), {word(":type"), type_word(term.type())});
  return list(items);
}

Form Unparser::join(Term term) {
  const std::size_t outside = names_.depth();
  const Form label = word(names_.bind(term.label()));
  const Form handler = list({label, parameters(term.variables()), unparse(term[0])});
  names_.leave(outside + 1);
  const Form body = unparse(term.body());
  names_.leave(outside);
  return list({head_of(term), handler, body});
}

}  // namespace rewrite
