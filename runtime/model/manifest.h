#pragma once

#include "model/image_kind.h"

#include <map>
#include <optional>
#include <set>
#include <vector>

namespace clmend {

/// Ends each name of the user's that a rewrite had to change. Hosts are told the name without it.
inline constexpr std::string_view renamedSuffix = "_clmend";

/// What the runtime must do for rewritten source. It travels in a comment of that source.
struct Manifest {
  struct Argument {
    enum class Role : std::uint8_t { Image, Sampler };

    unsigned index = 0;
    std::string name;
    std::string typeName;
    Role role = Role::Image;
    ImageKind kind;

    bool operator==(const Argument&) const = default;
  };

  /// An argument that the host does not see, and that the runtime passes.
  struct HiddenArgument {
    enum class Kind : std::uint8_t {
      /// An image's sizes, pitches and format.
      ImageLayout,
      /// An image's buffer, and a sampler's flags.
      ImagePixels,
      SamplerWord,
      /// The bytes that the host gave a __local argument.
      LocalSize
    };
    Kind kind;
    /// The host's argument that it belongs to.
    unsigned of = 0;
    /// It is there only in builds where that argument has the driver's form.
    bool needsDriverForm = false;

    bool operator==(const HiddenArgument&) const = default;
  };

  struct Kernel {
    /// The number of arguments that the host sees.
    unsigned arity = 0;
    std::vector<Argument> lowered;
    /// These follow the host's, in this order.
    std::vector<HiddenArgument> hidden = {};

    /// Null for an argument that is passed as the host gave it.
    const Argument* loweredAt(unsigned index) const;

    bool operator==(const Kernel&) const = default;
  };

  /// The kernels that have lowered or hidden arguments.
  std::map<std::string, Kernel, std::less<>> kernels;
  /// Every lowered image type, those of helpers included.
  std::set<ImageKind> imageKinds;
  /// Some images were left to the driver, so every sampler has the driver's form too.
  bool keepsDriverImages = false;
  /// The program has writable program-scope variables, which a variant would not share.
  bool hasState = false;

  bool empty() const { return kernels.empty() && imageKinds.empty(); }
  void merge(const Manifest& other);

  /// The comment, with its line break.
  std::string comment() const;

  /// Reads every such comment in `source`, in this format or an older one. Throws Error if one is
  /// damaged or too new.
  static std::optional<Manifest> find(std::string_view source);

  bool operator==(const Manifest&) const = default;
};

} // namespace clmend
