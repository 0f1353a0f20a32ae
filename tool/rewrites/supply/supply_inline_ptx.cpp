// An asm statement becomes a block that loads its registers, computes, and stores them.
#include "analysis/assembly.h"
#include "analysis/statements.h"
#include "frontend/types.h"
#include "rewrites/registry.h"
#include "rewrites/supply/ptx_instructions.h"

namespace clmend {
namespace {

using namespace clang;

class AssemblyStatement {
public:
  AssemblyStatement(Editor& editor, const GCCAsmStmt* assembly)
      : editor_(editor), assembly_(assembly), translation_(editor) {}

  Tokens translated() {
    for (const unsigned index : llvm::seq(assembly_->getNumOutputs()))
      addOutput(index);
    for (const unsigned index : llvm::seq(assembly_->getNumInputs()))
      addInput(index);
    const std::string statements = translation_.translate(assembly_->getAsmString()->getBytes());
    if (!obstacle_.empty())
      throw PtxTranslation::Unsupported{obstacle_};
    return concatenated("{ " + translation_.declarations(), loads_, statements, stores_, "}");
  }

private:
  std::string declare(StringRef constraint, StringRef name, const Expr* value) {
    const StringRef kind = constraint.ltrim("=+&");
    if (!llvm::is_contained<StringRef>({"r", "l", "f", "d", "n", "i"}, kind))
      obstacle_ = "the constraint '" + constraint.str() + "'";
    if (!isNumeric(value->getType()) || lanesOf(value->getType()) > 1 ||
        value->getType()->isHalfType())
      obstacle_ = "an operand of type '" + spellType(value->getType()) + "'";
    std::vector<std::string> names = {"%" + std::to_string(variables_.size())};
    if (!name.empty())
      names.push_back("%[" + name.str() + "]");
    return translation_.declare(names, kind == "r" || kind == "f" ? 32 : 64);
  }

  Tokens copyOf(const Expr* value) {
    return concatenated("(", editor_.copy(editor_.spanOf(value)), ")");
  }

  /// "uint" for a float, and "" for an integer.
  static std::string bitsOf(const Expr* value) {
    const std::string type = spellType(value->getType());
    return type == "float" ? "uint" : type == "double" ? "ulong" : "";
  }

  void load(const std::string& variable, const Expr* value) {
    const std::string bits = bitsOf(value);
    llvm::append_range(loads_, concatenated(variable + " = " + (bits.empty() ? "" : "as_" + bits),
                                            copyOf(value), "; "));
  }

  void addOutput(unsigned index) {
    const Expr* object = assembly_->getOutputExpr(index);
    const std::string variable = variables_.emplace_back(
        declare(assembly_->getOutputConstraint(index), assembly_->getOutputName(index), object));
    if (assembly_->isOutputPlusConstraint(index)) {
      if (object->HasSideEffects(editor_.tree().context(), true))
        obstacle_ = "a '+' operand with a side effect";
      load(variable, object);
    }
    const std::string bits = bitsOf(object);
    const std::string value =
        bits.empty() ? variable
                     : "as_" + spellType(object->getType()) + "((" + bits + ")" + variable + ")";
    llvm::append_range(stores_, concatenated(copyOf(object), " = " + value + "; "));
  }

  void addInput(unsigned index) {
    const Expr* value = assembly_->getInputExpr(index);
    const StringRef constraint = assembly_->getInputConstraint(index);
    const std::optional<size_t> tied = parseNumber(constraint);
    const std::string variable =
        variables_.emplace_back(declare(tied ? assembly_->getOutputConstraint(*tied) : constraint,
                                        assembly_->getInputName(index), value));
    load(variable, value);
    if (tied)
      llvm::append_range(loads_, tokenise(variables_[*tied] + " = " + variable + "; "));
  }

  Editor& editor_;
  const GCCAsmStmt* assembly_;
  PtxTranslation translation_;
  std::vector<std::string> variables_;
  /// Told last, since an instruction's name says more.
  std::string obstacle_;
  Tokens loads_;
  Tokens stores_;
};

} // namespace

void supplyInlinePtx(Editor& editor) {
  if (!editor.supplies(feature::inlinePtx))
    return;
  for (const auto* assembly : editor.tree().all<GCCAsmStmt>()) {
    const Span span = statementSpan(editor.tree(), editor.tokens(), assembly);
    if (featureOfAssembly(assembly->getAsmString()->getBytes()) != feature::inlinePtx)
      continue;
    try {
      editor.replace(span, AssemblyStatement(editor, assembly).translated());
      editor.warn(span.first, "spelled this PTX in OpenCL C");
    } catch (const PtxTranslation::Unsupported& unsupported) {
      editor.refuse(span.first, "this needs inline assembly in PTX (inline_ptx), which the target "
                                "does not have, and " +
                                    unsupported.description + " cannot be supplied");
      editor.blameTarget();
    }
  }
  if (!editor.refusals().empty())
    editor.discardEdits();
  // A driver for another machine can abort on it, and only when the kernel is launched.
  editor.applyUpFront();
}

} // namespace clmend
