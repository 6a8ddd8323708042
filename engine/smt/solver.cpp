#include "smt/solver.hpp"

#include <dlfcn.h>

namespace rewrite {
namespace {

template <class Result, class... Arguments>
Result call(void* library, const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(library, name))(arguments...);
}

}  // namespace

std::unique_ptr<Solver> Solver::open() {
  void* library = dlopen(REWRITE_Z3_LIBRARY, RTLD_LAZY);
  return std::unique_ptr<Solver>(library != nullptr ? new Solver(library) : nullptr);
}

Solver::Solver(void* library) : library_(library) {
  void* configuration = call<void*>(library, "Z3_mk_config");
  context_ = call<void*>(library, "Z3_mk_context", configuration);
  call<void>(library, "Z3_del_config", configuration);
  // The default handler ends the process.
  call<void>(library, "Z3_set_error_handler", context_, static_cast<void*>(nullptr));
}

Solver::~Solver() { call<void>(library_, "Z3_del_context", context_); }

std::string Solver::run(const std::string& commands) {
  return call<const char*>(library_, "Z3_eval_smtlib2_string", context_, commands.c_str());
}

}  // namespace rewrite
