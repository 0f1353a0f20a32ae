#pragma once

#include "icd/dispatch.h"

#include <cstring>
#include <string_view>
#include <vector>

// Both sides of the clGet*Info protocol. `subject` is the arguments that come before the size.
namespace clmend {

template <typename Value, typename Query, typename... Subject>
Value ask(Query query, Subject... subject) {
  Value value{};
  check(query(subject..., sizeof(Value), static_cast<void*>(&value), nullptr));
  return value;
}

/// Zero if the driver does not know the query.
template <typename Value, typename Query, typename... Subject>
Value askOrZero(Query query, Subject... subject) {
  Value value{};
  return query(subject..., sizeof value, &value, nullptr) == CL_SUCCESS ? value : Value{};
}

template <typename Element, typename Query, typename... Subject>
std::vector<Element> askList(Query query, Subject... subject) {
  size_t size = 0;
  check(query(subject..., 0, nullptr, &size));
  std::vector<Element> list(size / sizeof(Element));
  if (!list.empty())
    check(query(subject..., size, static_cast<void*>(list.data()), nullptr));
  return list;
}

template <typename Query, typename... Subject>
std::string askText(Query query, Subject... subject) {
  const std::vector<char> text = askList<char>(query, subject...);
  return text.empty() ? "" : std::string(text.data(), strnlen(text.data(), text.size()));
}

/// Where the host wants the answer to its query.
struct Reply {
  size_t capacity;
  void* destination;
  size_t* sizeNeeded;

  cl_int bytes(const void* data, size_t size) const {
    if (destination && capacity < size)
      return CL_INVALID_VALUE;
    if (destination && size > 0)
      std::memcpy(destination, data, size);
    if (sizeNeeded)
      *sizeNeeded = size;
    return CL_SUCCESS;
  }

  template <typename Value>
  cl_int value(const std::type_identity_t<Value>& answer) const {
    return bytes(static_cast<const void*>(&answer), sizeof(Value));
  }
  template <typename Element>
  cl_int list(const std::vector<Element>& answer) const {
    return bytes(static_cast<const void*>(answer.data()), answer.size() * sizeof(Element));
  }

  cl_int text(const std::string& answer) const { return bytes(answer.c_str(), answer.size() + 1); }

  /// Leaves the answer to the driver.
  template <typename Query, typename... Subject>
  cl_int from(Query query, Subject... subject) const {
    return query(subject..., capacity, destination, sizeNeeded);
  }
};

} // namespace clmend
