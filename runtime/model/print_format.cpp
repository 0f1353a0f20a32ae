#include "model/print_format.h"

#include "support/text.h"

#include <utility>

namespace clmend {
namespace {

std::string takeRunOf(std::string_view letters, std::string_view& text) {
  const std::string run(text.substr(0, text.find_first_not_of(letters)));
  text.remove_prefix(run.size());
  return run;
}

bool takeLetter(char letter, std::string_view& text) {
  const bool isThere = text.starts_with(letter);
  text.remove_prefix(isThere ? 1 : 0);
  return isThere;
}

/// `text` starts after the `%`.
std::optional<PrintFormat::Conversion> takeConversion(std::string_view& text) {
  constexpr std::string_view digits = "0123456789";
  PrintFormat::Conversion conversion;
  conversion.style = takeRunOf("-+ #0", text);
  conversion.style += takeRunOf(digits, text);
  if (takeLetter('.', text))
    conversion.style += "." + takeRunOf(digits, text);
  const std::string lanes = takeLetter('v', text) ? "v" + takeRunOf(digits, text) : "";
  conversion.length = takeRunOf("hlzt", text);
  if (NameSet{"z", "t", "ll"}.contains(conversion.length))
    conversion.length = "l";
  if (text.empty() || !NameSet{"", "v2", "v3", "v4", "v8", "v16"}.contains(lanes) ||
      !NameSet{"", "hh", "h", "hl", "l"}.contains(conversion.length) ||
      !contains(lanes.empty() ? "diouxXaAeEfFgGcsp" : "diouxXaAeEfFgG", text.substr(0, 1)))
    return std::nullopt;
  conversion.lanes = lanes.empty() ? 1 : parseNumber(lanes.substr(1)).value_or(1);
  conversion.letter = text[0];
  text.remove_prefix(1);
  return conversion;
}

} // namespace

std::optional<PrintFormat> PrintFormat::parse(std::string_view text) {
  PrintFormat format;
  while (!text.empty())
    if (!takeLetter('%', text) || text.starts_with('%')) {
      format.ending += text[0];
      text.remove_prefix(1);
    } else if (std::optional<Conversion> conversion = takeConversion(text)) {
      conversion->before = std::exchange(format.ending, {});
      format.conversions.push_back(*std::move(conversion));
    } else {
      return std::nullopt;
    }
  return format;
}

} // namespace clmend
