// The OpenCL API itself, in front of the real loader: for hosts that link clmend, and for
// loaders that ignore layers.
#include "doors/layer.h"
#include "icd/loader.h"

#include <dlfcn.h>
#include <tuple>

namespace {

const clmend::LoaderTable& frontTable() {
  static const clmend::LoaderTable adapted = [] {
    void* loader = clmend::openLoader();
    clmend::LoaderTable table;
    table.setCalls(clmend::dispatchOf(loader));
    table.suggestLocalWorkSize = reinterpret_cast<clmend::SuggestLocalWorkSize>(
        loader ? dlsym(loader, clmend::suggestLocalWorkSizeName) : nullptr);
    dlerror(); // Older loaders lack it.
    clmend_attach_front(&table);
    return table;
  }();
  return adapted;
}

const cl_icd_dispatch& calls() {
  static const cl_icd_dispatch adapted = frontTable().calls();
  return adapted;
}

template <typename Function>
struct Signature;
template <typename Returned, typename... Parameters>
struct Signature<Returned (*)(Parameters...)> {
  using Result = Returned;
  template <size_t index>
  using Parameter = std::tuple_element_t<index, std::tuple<Parameters...>>;
};

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_0(item, name)
#define EACH_1(item, name) item(name, 0)
#define EACH_2(item, name) EACH_1(item, name), item(name, 1)
#define EACH_3(item, name) EACH_2(item, name), item(name, 2)
#define EACH_4(item, name) EACH_3(item, name), item(name, 3)
#define EACH_5(item, name) EACH_4(item, name), item(name, 4)
#define EACH_6(item, name) EACH_5(item, name), item(name, 5)
#define EACH_7(item, name) EACH_6(item, name), item(name, 6)
#define EACH_8(item, name) EACH_7(item, name), item(name, 7)
#define EACH_9(item, name) EACH_8(item, name), item(name, 8)
#define EACH_10(item, name) EACH_9(item, name), item(name, 9)
#define EACH_11(item, name) EACH_10(item, name), item(name, 10)
#define EACH_12(item, name) EACH_11(item, name), item(name, 11)
#define EACH_13(item, name) EACH_12(item, name), item(name, 12)
#define EACH_14(item, name) EACH_13(item, name), item(name, 13)

#define SIGNATURE(name) Signature<decltype(cl_icd_dispatch::name)>
#define PARAMETER(name, index) SIGNATURE(name)::Parameter<index> argument##index
#define ARGUMENT(name, index) argument##index
#define CLMEND_FUNCTION(name, arity)                                                               \
  extern "C" __attribute__((visibility("default"))) SIGNATURE(name)::Result name(                  \
      EACH_##arity(PARAMETER, name)) {                                                             \
    return calls().name(EACH_##arity(ARGUMENT, name));                                             \
  }
// NOLINTEND(bugprone-macro-parentheses)

#include "icd/api_functions.def"

extern "C" __attribute__((visibility("default"))) cl_int
clGetKernelSuggestedLocalWorkSize(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                  const size_t* offset, const size_t* global, size_t* local) {
  const auto suggest = frontTable().suggestLocalWorkSize;
  return suggest ? suggest(queue, kernel, dimensions, offset, global, local) : CL_INVALID_OPERATION;
}

/// Tells a search for the real loader that this is not it.
extern "C" __attribute__((visibility("default"))) const char clmend_front[] = CLMEND_VERSION;
