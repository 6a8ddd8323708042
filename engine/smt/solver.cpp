#include "smt/solver.hpp"

#include <dlfcn.h>

#include "support/error.hpp"

namespace rewrite {
namespace {

template <class Signature>
Signature* function_of(void* library, const char* name) {
  void* address = dlsym(library, name);
  if (address == nullptr) fail({}, "{} has no {}", REWRITE_Z3_LIBRARY, name);
  return reinterpret_cast<Signature*>(address);
}

}  // namespace

Solver::Solver() {
  void* library = dlopen(REWRITE_Z3_LIBRARY, RTLD_LAZY);
  if (library == nullptr) fail({}, "{}", dlerror());
  const auto make_configuration = function_of<void*()>(library, "Z3_mk_config");
  const auto delete_configuration = function_of<void(void*)>(library, "Z3_del_config");
  const auto make_context = function_of<void*(void*)>(library, "Z3_mk_context");
  const auto set_error_handler = function_of<void(void*, void*)>(library, "Z3_set_error_handler");
  evaluate_ = function_of<const char*(void*, const char*)>(library, "Z3_eval_smtlib2_string");
  delete_context_ = function_of<void(void*)>(library, "Z3_del_context");

  void* configuration = make_configuration();
  context_ = make_context(configuration);
  delete_configuration(configuration);
  // The default handler ends the process.
  set_error_handler(context_, nullptr);
}

Solver::~Solver() { delete_context_(context_); }

}  // namespace rewrite
