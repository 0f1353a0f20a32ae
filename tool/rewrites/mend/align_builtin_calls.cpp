// The half of align-vector-access for builtins; see kernels/memory/unaligned_calls.cl.
#include "frontend/types.h"
#include "rewrites/mend/unaligned_access.h"

#include <llvm/Support/Regex.h>

namespace clmend {
namespace {

using namespace clang;

/// What the builtin takes a pointer to, in the memory that the argument is known to point to.
QualType accessedThrough(const ASTContext& context, const Expr* argument) {
  return context.getAddrSpaceQualType(
      argument->getType()->getPointeeType().getCanonicalType().getUnqualifiedType(),
      spacePointedToBy(context, argument));
}

class BuiltinAligner {
public:
  BuiltinAligner(Editor& editor, UnalignedAccess& access, const CallExpr* call)
      : editor_(editor), context_(editor.tree().context()), access_(access), call_(call),
        name_(builtinName(editor.tree(), call)) {}

  void run() {
    static const llvm::Regex vectorAccess("^v(load|store)(a?)(_half)?([0-9]*)(_rt.)?$");
    if (SmallVector<StringRef> words; vectorAccess.match(name_, &words))
      alignVectors(words[1] == "store", !words[2].empty(), parseNumber(words[4]).value_or(1));
    else if (name_ == "async_work_group_copy" || name_ == "async_work_group_strided_copy")
      alignCopy();
    else if (llvm::is_contained<std::string_view>(
                 {"fract", "frexp", "lgamma_r", "modf", "remquo", "sincos"}, name_))
      alignSecondResult();
  }

private:
  const Expr* lastArgument() const { return call_->getArg(call_->getNumArgs() - 1); }
  uint64_t knownOf(const Expr* pointer) const { return access_.alignment().ofValue(pointer); }
  uint64_t sizeOf(QualType type) const { return context_.getTypeSizeInChars(type).getQuantity(); }

  /// Also brings in the families that those of the builtins stand on.
  UnalignedAccess::Kind kindOf(QualType type, uint64_t known) {
    access_.explain(call_, type, known);
    UnalignedAccess::Kind kind = access_.kindOf(call_, type, known);
    access_.instantiate("clmend_write_Access_Space_Value_by_Part", kind);
    return kind;
  }

  void call(std::string_view family, const UnalignedAccess::Kind& kind) {
    editor_.replace(syntaxOf(editor_, call_).callee, access_.instantiate(family, kind));
  }

  void alignVectors(bool stores, bool isAlignedWhole, uint64_t lanes) {
    const QualType element = accessedThrough(context_, lastArgument());
    const uint64_t known = knownOf(lastArgument());
    const uint64_t step = (isAlignedWhole && lanes == 3 ? 4 : lanes) * sizeOf(element);
    const uint64_t assumed = isAlignedWhole ? step : sizeOf(element);
    if (!access_.mayGoWrong(element, known, assumed))
      return;
    UnalignedAccess::Kind kind = kindOf(element, known);
    kind.values[stores ? "Store" : "Load"] = name_;
    kind.values["Element"] = spellType(element);
    kind.values["Vector"] = spellType(stores ? call_->getArg(0)->getType() : call_->getType());
    kind.values["Alignment"] = std::to_string(assumed);
    kind.values["Stride"] = std::to_string(step / kind.partSize);
    kind.values["Touched"] = std::to_string(lanes * sizeOf(element) / kind.partSize);
    call(stores ? "clmend_Store_Vector_to_Space_Element_by_Part"
                : "clmend_Load_Space_Element_by_Part",
         kind);
  }

  void alignCopy() {
    const QualType to = accessedThrough(context_, call_->getArg(0));
    const QualType from = accessedThrough(context_, call_->getArg(1));
    const uint64_t knownTo = knownOf(call_->getArg(0));
    const uint64_t knownFrom = knownOf(call_->getArg(1));
    if (!access_.mayGoWrong(to, knownTo, sizeOf(to)) &&
        !access_.mayGoWrong(from, knownFrom, sizeOf(from)))
      return;
    UnalignedAccess::Kind kind = kindOf(to, std::min(knownTo, knownFrom));
    kind.values["Source"] = spellSpace(from.getAddressSpace());
    kind.values["Gathers"] = from.getAddressSpace() == LangAS::opencl_global ? "true" : "false";
    call(contains(name_, "strided") ? "clmend_stride_Source_Value_by_Part"
                                    : "clmend_copy_Source_Value_by_Part",
         kind);
  }

  void alignSecondResult() {
    const QualType second = accessedThrough(context_, lastArgument());
    if (!access_.mayGoWrong(second, knownOf(lastArgument()), sizeOf(second)))
      return;
    UnalignedAccess::Kind kind = kindOf(second, knownOf(lastArgument()));
    kind.values["Maths"] = name_;
    kind.values["Operand"] = spellType(call_->getType());
    call(call_->getNumArgs() == 3 ? "clmend_Maths_Operand_pair_into_Space_by_Part"
                                  : "clmend_Maths_Operand_into_Space_by_Part",
         kind);
  }

  Editor& editor_;
  const ASTContext& context_;
  UnalignedAccess& access_;
  const CallExpr* call_;
  std::string name_;
};

} // namespace

void alignBuiltinCall(Editor& editor, UnalignedAccess& access, const CallExpr* call) {
  BuiltinAligner(editor, access, call).run();
}

} // namespace clmend
