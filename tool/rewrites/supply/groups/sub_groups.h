#pragma once

#include "model/sub_group_widths.h"
#include "rewrites/implicit_parameters.h"

namespace clmend {

/// The sub-groups that clmend gives a program. They are all its own or all the driver's, since the
/// functions of the two would disagree on who is in one.
class SubGroups {
public:
  /// Nothing if the program has none, or the driver's will do.
  static std::optional<SubGroups> of(const Editor& editor);

  /// Whether a kernel names a width that the driver is not left to give.
  static bool namesForeignWidth(const Editor& editor);

  /// Every call of a sub-group function.
  const std::vector<const clang::CallExpr*>& calls() const { return calls_; }
  /// The attributes that name a width, without their brackets.
  const std::map<Span, unsigned>& namedWidths() const { return named_; }
  KernelWidth widthOf(const clang::FunctionDecl* kernel) const;
  unsigned widest() const { return widest_; }
  /// Whether they are parts of a PTX warp. Otherwise they exchange through local memory.
  bool areInWarps() const { return areInWarps_; }

  /// The slots of scratch memory, if the device can spare one for each work-item; otherwise 0.
  size_t slotsForAll() const { return slotsForAll_; }

  static constexpr const char* width = "clmend_width";
  /// Gives `users` the variable of that name.
  void provideWidth(ImplicitParameters& parameters,
                    const std::vector<const clang::FunctionDecl*>& users) const;

private:
  explicit SubGroups(const Editor& editor);

  std::vector<const clang::CallExpr*> calls_;
  std::map<Span, unsigned> named_;
  llvm::DenseMap<const clang::FunctionDecl*, KernelWidth> widths_;
  unsigned widest_ = 1;
  bool areInWarps_ = false;
  size_t slotsForAll_ = 0;
  bool isMissing_ = false;
  bool lacksWidth_ = false;
};

/// Whether the sub-group function is one that work-items call together.
bool isCollective(std::string_view subGroupFunction);

} // namespace clmend
