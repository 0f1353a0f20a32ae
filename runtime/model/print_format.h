#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clmend {

/// A format of OpenCL C's printf.
struct PrintFormat {
  struct Conversion {
    /// The plain text in front of it.
    std::string before;
    /// The flags, the width and the precision.
    std::string style;
    unsigned lanes = 1;
    /// "hh", "h", "hl", "l" or "".
    std::string length;
    char letter = 0;

    bool isFloating() const {
      return std::string_view("aAeEfFgG").find(letter) != std::string::npos;
    }
  };

  std::vector<Conversion> conversions;
  std::string ending;

  /// Nothing if the specification gives the text no meaning.
  static std::optional<PrintFormat> parse(std::string_view text);
};

} // namespace clmend
