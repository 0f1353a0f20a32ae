// `max(x, 2.0)` fits two overloads equally badly. docs/rewrites.md states the rules that choose
// one.
#include "analysis/builtins.h"
#include "edit/expressions.h"
#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

#include <clang/AST/ExprCXX.h>

namespace clmend {
namespace {

using namespace clang;

class AmbiguousCall {
public:
  AmbiguousCall(Editor& editor, const UnresolvedLookupExpr* callee,
                std::vector<const Expr*> arguments)
      : editor_(editor), context_(editor.tree().context()), name_(editor.spanOf(callee).first),
        arguments_(std::move(arguments)) {
    for (const NamedDecl* declaration : callee->decls())
      if (const auto* candidate = dyn_cast<FunctionDecl>(declaration);
          candidate && hasShapeOfCall(candidate) && !isOptional(candidate))
        candidates_.push_back(candidate);
    // Scalars are widened to vectors no further than they must be.
    const auto lanes = [](const FunctionDecl* candidate) {
      unsigned sum = 0;
      for (const ParmVarDecl* parameter : candidate->parameters())
        sum += lanesOf(parameter->getType());
      return sum;
    };
    const unsigned fewest =
        candidates_.empty() ? 0 : lanes(*std::ranges::min_element(candidates_, {}, lanes));
    std::erase_if(candidates_,
                  [&](const FunctionDecl* candidate) { return lanes(candidate) > fewest; });
    for (unsigned index = 0; index < arguments_.size() && !candidates_.empty(); ++index)
      if (isNumeric(typeOf(index)) &&
          (lanesOf(typeOf(index)) > 1 ||
           llvm::any_of(candidates_, [&](const FunctionDecl* candidate) {
             return wanted(candidate, index) != wanted(candidates_[0], index);
           })))
        deciding_.push_back(index);
  }

  void resolve(bool isAmbiguous) {
    const FunctionDecl* chosen = isMathsOnIntegers() ? floatingOverload() : cheapest();
    const auto differs = [&](unsigned index) {
      return elementOf(typeOf(index)) != wanted(chosen, index);
    };
    if (!chosen || llvm::none_of(deciding_, differs)) {
      if (isAmbiguous)
        refuse();
      return;
    }
    // This target may not declare that extension's overloads.
    if (isOfBytes() && wanted(chosen, 0)->isFloatingType()) {
      refuse();
      return;
    }
    std::vector<std::string> types;
    for (unsigned index = 0; index < arguments_.size(); ++index) {
      const QualType type = chosen->getParamDecl(index)->getType();
      types.push_back(spellType(type));
      if (llvm::is_contained(deciding_, index) && differs(index))
        convertTo(editor_, editor_.spanOf(arguments_[index]), typeOf(index),
                  asSpelledByAnOperand(type));
    }
    const bool losesDigits =
        isMathsOnIntegers() && wanted(chosen, deciding_[0]) == context_.FloatTy;
    editor_.warn(name_,
                 "called '" + editor_.token(name_).text + "(" + join(types, ", ") + ")'" +
                     (losesDigits ? ", as the target has no double; integers above 2^24 lose digits"
                                  : ", as the call was ambiguous"));
  }

private:
  QualType typeOf(unsigned index) const { return arguments_[index]->getType(); }
  static QualType wanted(const FunctionDecl* candidate, unsigned index) {
    return elementOf(candidate->getParamDecl(index)->getType());
  }

  bool hasShapeOfCall(const FunctionDecl* candidate) const {
    if (candidate->getNumParams() != arguments_.size())
      return false;
    return llvm::all_of(llvm::seq<unsigned>(arguments_.size()), [&](unsigned index) {
      const QualType parameter = candidate->getParamDecl(index)->getType();
      const QualType given = typeOf(index)->isArrayType()
                                 ? context_.getArrayDecayedType(typeOf(index))
                                 : typeOf(index);
      if (isNumeric(parameter) && isNumeric(given))
        return lanesOf(given) == 1 || lanesOf(given) == lanesOf(parameter);
      if (!parameter->isPointerType() || !given->isPointerType())
        return parameter->isSamplerT() || context_.hasSameUnqualifiedType(parameter, given);
      return context_.hasSameUnqualifiedType(parameter->getPointeeType(),
                                             given->getPointeeType()) &&
             parameter->getPointeeType().getQualifiers().isAddressSpaceSupersetOf(
                 given->getPointeeType().getQualifiers());
    });
  }

  /// Whether the call has a meaning of its own in an extension, as `dot(char4, uchar4)` does.
  bool isOfBytes() const {
    return llvm::all_of(arguments_,
                        [](const Expr* argument) {
                          return elementOf(argument->getType())->isIntegerType();
                        }) &&
           llvm::any_of(arguments_, [&](const Expr* argument) {
             const Builtin* builtin = findBuiltin(editor_.token(name_).text, argument->getType());
             return builtin && builtin->operand == Builtin::Operand::Bytes;
           });
  }

  /// An extension's overloads for a new type are meant only by a call that has that type.
  bool isOptional(const FunctionDecl* candidate) const {
    if (candidate->param_empty() || !isNumeric(candidate->getParamDecl(0)->getType()))
      return false;
    const QualType type = wanted(candidate, 0);
    const Builtin* builtin =
        findBuiltin(candidate->getName(), candidate->getParamDecl(0)->getType());
    if (builtin && builtin->operand == Builtin::Operand::Bytes)
      return !isOfBytes();
    return type->isHalfType() && !hasOperandOf(type);
  }

  bool hasDouble() const {
    return editor_.emulatesDoubles() ||
           (editor_.provisionOf(feature::fp64).isNative && !editor_.demotesDoubles());
  }

  bool hasOperandOf(QualType element) const {
    return llvm::any_of(arguments_, [&](const Expr* argument) {
      return elementOf(argument->getType()) == element;
    });
  }

  QualType asSpelledByAnOperand(QualType type) const {
    for (const Expr* argument : arguments_)
      if (!isLiteral(argument) && context_.hasSameUnqualifiedType(argument->getType(), type))
        return argument->getType();
    return type;
  }

  bool isMathsOnIntegers() const {
    return !deciding_.empty() && llvm::all_of(deciding_, [&](unsigned index) {
      return elementOf(typeOf(index))->isIntegerType() &&
             llvm::all_of(candidates_, [&](const FunctionDecl* candidate) {
               return wanted(candidate, index)->isFloatingType();
             });
    });
  }

  const FunctionDecl* floatingOverload() const {
    for (const QualType type : {context_.DoubleTy, context_.FloatTy})
      for (const FunctionDecl* candidate : candidates_)
        if (wanted(candidate, deciding_[0]) == type && (type != context_.DoubleTy || hasDouble()))
          return candidate;
    return nullptr;
  }

  /// These give another result for the same values in a wider type.
  bool dependsOnWidth() const {
    return editor_.token(name_).is("add_sat", "sub_sat", "mad_sat", "mul_hi", "mad_hi", "upsample",
                                   "nextafter", "bitselect");
  }

  /// What is rotated gives the type, since only the count's low bits matter. A literal may take the
  /// count's sign.
  bool rotatesAsWritten(QualType type) const {
    const QualType rotated = elementOf(typeOf(0));
    const bool followsCount =
        isLiteral(arguments_[0]) && !isLiteral(arguments_[1]) &&
        context_.getTypeSize(rotated) == context_.getTypeSize(elementOf(typeOf(1))) &&
        literalFits(context_, arguments_[0], typeOf(1));
    return elementOf(typeOf(1))->isIntegerType() &&
           type == (followsCount ? elementOf(typeOf(1)) : rotated);
  }

  /// Changing a literal is cheaper than widening anything else. Nothing if a value could change.
  std::optional<unsigned> costOf(const FunctionDecl* candidate) const {
    if (editor_.token(name_).is("rotate"))
      return rotatesAsWritten(wanted(candidate, 0)) ? std::optional(0U) : std::nullopt;
    unsigned cost = 0;
    for (const unsigned index : deciding_) {
      const QualType type = wanted(candidate, index);
      const bool widens = preservesValues(context_, typeOf(index), type);
      if (elementOf(typeOf(index)) == type)
        continue;
      if (type == context_.DoubleTy && !hasDouble() && !hasOperandOf(type))
        return std::nullopt;
      if (isLiteral(arguments_[index]) && literalFits(context_, arguments_[index], type))
        cost += widens ? 2 : type->isUnsignedIntegerType() ? 3 : 4;
      else if (widens && hasOperandOf(type) && !dependsOnWidth())
        cost += 100;
      else if (typeOf(index)->isHalfType() && type == context_.FloatTy && !dependsOnWidth())
        cost += 200; // As on a device with half and no double.
      else
        return std::nullopt;
    }
    return cost;
  }

  const FunctionDecl* cheapest() const {
    std::multimap<unsigned, const FunctionDecl*> byCost;
    for (const FunctionDecl* candidate : candidates_)
      if (const std::optional<unsigned> cost = costOf(candidate))
        byCost.emplace(*cost, candidate);
    if (byCost.empty())
      return nullptr;
    const auto [cost, best] = *byCost.begin();
    const bool isUnique = llvm::all_of(
        llvm::make_range(byCost.equal_range(cost)), [&, best = best](const auto& rival) {
          return llvm::all_of(deciding_, [&](unsigned index) {
            return wanted(rival.second, index) == wanted(best, index);
          });
        });
    return isUnique ? best : nullptr;
  }

  void refuse() const {
    std::vector<std::string> types;
    types.reserve(arguments_.size());
    for (const Expr* argument : arguments_)
      types.push_back(spellType(argument->getType()));
    editor_.refuse(name_, "the call '" + editor_.token(name_).text + "(" + join(types, ", ") +
                              ")' is ambiguous, and every choice could change a value; cast the "
                              "arguments to the type you mean");
  }

  Editor& editor_;
  const ASTContext& context_;
  size_t name_;
  std::vector<const Expr*> arguments_;
  std::vector<const FunctionDecl*> candidates_;
  /// The arguments on whose type the candidates differ.
  std::vector<unsigned> deciding_;
};

/// The native_ and half_ functions take only floats.
void narrowFastMathsArguments(Editor& editor) {
  for (const auto* call : editor.tree().all<CallExpr>())
    if (const std::string name = builtinName(editor.tree(), call);
        name.starts_with("native_") || name.starts_with("half_"))
      for (const Expr* argument : call->arguments())
        if (const QualType given = argument->IgnoreImpCasts()->getType();
            spellType(given) == "double") {
          convertTo(editor, editor.spanOf(argument), given, argument->getType());
          editor.warn(editor.spanOf(argument).first,
                      "made this argument of '" + name + "' a float");
        }
}

} // namespace

void resolveAmbiguousCalls(Editor& editor) {
  editor.dependOnTypes();
  if (editor.needsRemedy(quirk::extraFastOverloads))
    narrowFastMathsArguments(editor);
  std::map<size_t, bool> isAmbiguous;
  for (const Problem* problem :
       problemsOf(editor, diag::err_ovl_ambiguous_call, diag::err_ovl_no_viable_function_in_call))
    isAmbiguous[problem->at] = problem->is(diag::err_ovl_ambiguous_call);
  for (const auto* failed : editor.tree().all<RecoveryExpr>()) {
    const ArrayRef<const Expr*> parts = failed->subExpressions();
    const auto* callee =
        parts.empty() ? nullptr : dyn_cast<UnresolvedLookupExpr>(parts[0]->IgnoreParens());
    const auto problem = callee ? isAmbiguous.find(editor.spanOf(callee).first) : isAmbiguous.end();
    if (problem == isAmbiguous.end() ||
        llvm::any_of(parts.drop_front(), [](const Expr* part) { return part->containsErrors(); }))
      continue;
    AmbiguousCall(editor, callee, {parts.begin() + 1, parts.end()}).resolve(problem->second);
    isAmbiguous.erase(problem);
  }
}

} // namespace clmend
