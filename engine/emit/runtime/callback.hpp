#ifndef REWRITE_RUNTIME_CALLBACK
#define REWRITE_RUNTIME_CALLBACK

#include "base.hpp"

namespace rewrite::cpp {

template <class Signature>
class Callback;

// A function that the program hands to one of yours. It is valid until yours returns.
template <class Result, class... Parameters>
class Callback<Result(Parameters...)> {
 public:
  template <class Function>
  Callback(const Function& function)
      : function_(&function), call_([](const void* erased, Parameters... operands) -> Result {
          return (*static_cast<const Function*>(erased))(std::move(operands)...);
        }) {}

  Result operator()(Parameters... operands) const { return call_(function_, std::move(operands)...); }

 private:
  const void* function_;
  Result (*call_)(const void*, Parameters...);
};

}  // namespace rewrite::cpp

#endif
