#ifndef REWRITE_RUNTIME_EXACT
#define REWRITE_RUNTIME_EXACT

// Between these two, no product is fused with a sum, which would round once instead of twice. GCC inlines
// such a function only into another of its kind, so whatever calls the program's lambdas stands there too.
#ifdef __clang__
#define REWRITE_BEGIN_EXACT _Pragma("float_control(push)") _Pragma("clang fp contract(off)")
#define REWRITE_END_EXACT _Pragma("float_control(pop)")
#else
#define REWRITE_BEGIN_EXACT _Pragma("GCC push_options") _Pragma("GCC optimize(\"fp-contract=off\")")
#define REWRITE_END_EXACT _Pragma("GCC pop_options")
#endif

#endif
