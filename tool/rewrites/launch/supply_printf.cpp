// printf, for a language that has none. Only a refit has the log to write to, so in the host's own
// build the kernels that print are hollow.
#include "analysis/call_graph.h"
#include "edit/functions.h"
#include "edit/names.h"
#include "frontend/types.h"
#include "model/print_format.h"
#include "rewrites/launch/refitted_kernel.h"
#include "rewrites/launch/steps.h"

namespace clmend {
namespace {

using namespace clang;

constexpr const char* logName = "clmend_log";

/// A literal, or a constant that is initialised with one.
std::optional<std::string> constantText(const Expr* value) {
  value = value->IgnoreParenCasts();
  if (const auto* own = dyn_cast<PredefinedExpr>(value))
    value = own->getFunctionName();
  if (const auto* literal = dyn_cast<StringLiteral>(value))
    return literal->getBytes().split('\0').first.str();
  const auto* name = dyn_cast<DeclRefExpr>(value);
  const auto* variable = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
  return variable && variable->getInit() &&
                 variable->getType().isConstant(variable->getASTContext())
             ? constantText(variable->getInit())
             : std::nullopt;
}

/// The target's language cannot type the calls, so they are read in `rich`.
class PrintSupplier {
public:
  PrintSupplier(Editor& editor, const Tree& rich) : editor_(editor), rich_(rich) {}

  void supply(const CallExpr* call) {
    const Span whole = rich_.spanOf(call);
    const std::optional<std::string> text = constantText(call->getArg(0));
    const auto format = text ? PrintFormat::parse(*text) : std::nullopt;
    if (!format)
      return refuse(call->getArg(0), text ? "this is no format of OpenCL C's printf"
                                          : "the format of a supplied printf must be a literal");
    if (format->conversions.size() + 1 > call->getNumArgs())
      return refuse(call, "this format has more conversions than the call has values");

    std::string opening;
    size_t words = 1;
    for (unsigned index = 1; index < call->getNumArgs(); ++index) {
      const Expr* value = call->getArg(index)->IgnoreImpCasts();
      const size_t comma = rich_.spanOf(call->getArg(index)).first - 1;
      if (index <= format->conversions.size()) {
        opening.insert(0, recorderOf(value, format->conversions[index - 1]) + "(");
        words += format->conversions[index - 1].lanes;
        editor_.insertAfter({comma, rich_.spanOf(value).end}, ")");
      } else if (value->HasSideEffects(rich_.context())) {
        refuse(value, "the format has no conversion for this value, which has a side effect");
      } else {
        editor_.remove({comma, rich_.spanOf(value).end});
      }
    }
    editor_.freeze(whole);
    editor_.replace({whole.first, rich_.spanOf(call->getArg(0)).end},
                    "(" + opening + "clmend_start_record(" + logName + ", " + numberOf(*text) +
                        ", " + std::to_string(words) + ")");
    editor_.replace(Span::at(whole.last()), " ? 0 : -1)");
    editor_.warn(whole.first, "supplied 'printf'");
  }

private:
  void refuse(const Expr* value, std::string text) {
    editor_.refuse(rich_.spanOf(value).first, std::move(text));
  }

  std::string numberOf(const std::string& text) {
    editor_.terms().printedTexts.push_back(text);
    return std::to_string(editor_.terms().printedTexts.size() - 1);
  }

  void numberStrings(const Expr* value) {
    if (const auto* choice = dyn_cast<ConditionalOperator>(value->IgnoreParenImpCasts())) {
      numberStrings(choice->getTrueExpr());
      numberStrings(choice->getFalseExpr());
    } else if (const std::optional<std::string> text = constantText(value)) {
      editor_.replace(rich_.spanOf(value), numberOf(*text));
    } else {
      refuse(value, "the string of a supplied printf must be a literal");
    }
  }

  std::string recorderOf(const Expr* value, const PrintFormat::Conversion& conversion) {
    const QualType type = value->getType();
    if (conversion.letter == 's')
      numberStrings(value);
    else if (conversion.letter == 'p')
      editor_.wrap(rich_.spanOf(value), "(size_t)(", ")");
    else if (!isNumeric(type) || lanesOf(type) != conversion.lanes ||
             elementOf(type)->isFloatingType() != conversion.isFloating())
      refuse(value, "this value does not suit its conversion");
    const bool isScalarWord = conversion.lanes == 1 && !conversion.isFloating();
    const std::string element = isScalarWord ? "long" : spellType(elementOf(type));
    const std::string kind = !conversion.isFloating()                           ? "integer"
                             : element == "double" && !editor_.demotesDoubles() ? "double"
                                                                                : "float";
    return editor_.instantiate("clmend_record_" + kind + "_Value",
                               {{"Value", isScalarWord ? element : spellType(type)},
                                {"Element", element},
                                {"Lanes", std::to_string(conversion.lanes)}});
  }

  Editor& editor_;
  const Tree& rich_;
};

void provideLog(Editor& editor, const std::vector<size_t>& calls) {
  std::vector<const FunctionDecl*> users = editor.tree().all<FunctionDecl>();
  std::erase_if(users, [&](const FunctionDecl* function) {
    return llvm::none_of(calls,
                         [&](size_t at) { return editor.spanOf(function).covers(Span::at(at)); });
  });
  const FunctionDecl* refitted = refittedKernel(editor);
  AddedArguments arguments(editor, refitted);
  const std::string variable = std::string("__global ulong* ") + logName;
  const auto declaration = [&](const FunctionDecl* kernel) {
    if (kernel->isReferenced())
      editor.refuse(editor.tree().nameOf(kernel),
                    "a kernel that another calls cannot be given printf");
    editor.terms().hollowKernels.insert(hostName(kernel));
    return variable + " = " +
           (kernel == refitted ? arguments.add("__global ulong*", AddedArguments::Kind::PrintLog)
                               : "0") +
           ";";
  };
  arguments.parameters().provide({"the log of printf", declaration, logName, variable, logName},
                                 users);
  arguments.apply();
}

} // namespace

void supplyPrintf(Editor& editor) {
  const std::vector<size_t> calls =
      editor.dialect() >= 120
          ? std::vector<size_t>()
          : callsOfBuiltins(editor, [](std::string_view name) { return name == "printf"; });
  if (calls.empty())
    return;
  const std::unique_ptr<Tree> rich = editor.subject().parseRichly(editor.tokens());
  std::vector<const CallExpr*> typed = rich->all<CallExpr>();
  std::erase_if(typed, [&](const CallExpr* call) {
    return builtinName(*rich, call) != "printf" || call->containsErrors();
  });
  // Other mends go first.
  if (typed.size() != calls.size())
    return;
  PrintSupplier supplier(editor, *rich);
  for (const CallExpr* call : typed)
    supplier.supply(call);
  if (editor.refusals().empty())
    provideLog(editor, calls);
  if (!editor.refusals().empty())
    editor.discardEdits();
}

} // namespace clmend
