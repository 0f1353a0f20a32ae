#include "rewrites/supply/image_calls.h"

#include "frontend/image_types.h"
#include "frontend/types.h"

namespace clmend {

using namespace clang;

namespace {

/// The number of arguments of each image function, sampler included, when no mipmap level is given.
size_t plainArity(std::string_view builtin, bool hasSampler) {
  if (builtin.starts_with("read_image"))
    return hasSampler ? 3 : 2;
  if (builtin.starts_with("write_image"))
    return 3;
  return builtin.starts_with("get_image_") && !builtin.starts_with("get_image_num_") ? 1 : 0;
}

/// The number of a shape's axes that are addressed and filtered.
std::string axesOf(const std::string& shape) { return shape.substr(0, 1); }

/// The library's function that does a builtin's work on an emulated image.
std::string emulationOf(StringRef builtin, const std::string& shape) {
  static const std::map<StringRef, std::string> colours = {
      {"f", "floats"}, {"i", "ints"}, {"ui", "uints"}, {"h", "halves"}};
  if (builtin.consume_front("read_image"))
    return "clmend_read_" + (shape.ends_with("depth") ? "depth" : colours.at(builtin));
  if (builtin.consume_front("write_image"))
    return "clmend_write_" + colours.at(builtin);
  if (builtin == "get_image_dim")
    return shape == "3d" ? "clmend_image_volume" : "clmend_image_area";
  if (builtin == "get_image_array_size")
    return shape == "1d_array" ? "clmend_image_rows" : "clmend_image_slices";
  return "clmend_" + builtin.drop_front(StringRef("get_").size()).str();
}

/// The type that an argument is converted to. Clang can leave flags that stand for a sampler an
/// int.
QualType parameterTypeOf(const CallExpr* call, size_t index) {
  const FunctionDecl* callee = call->getDirectCallee();
  return index < callee->getNumParams() ? callee->getParamDecl(index)->getType()
                                        : call->getArg(index)->getType();
}

/// Puts together again an argument that was split at the comma of `a ? b, c : d`.
std::vector<Span> wholeArguments(const Tokens& tokens, const std::vector<Span>& items) {
  std::vector<Span> arguments;
  int openChoices = 0;
  for (const Span item : items) {
    if (openChoices > 0)
      arguments.back().end = item.end;
    else
      arguments.push_back(item);
    for (size_t at = item.first; at < item.end; at = matchingBracket(tokens, at) + 1)
      openChoices += tokens[at].is("?") - tokens[at].is(":");
  }
  return arguments;
}

class ImageCall {
public:
  ImageCall(Editor& editor, const ShapeSet& lowered, ImageOperands& operands, const CallExpr* call)
      : editor_(editor), operands_(operands), call_(call) {
    for (const size_t index : llvm::seq(call->getNumArgs()))
      forms_.push_back(loweredFormOf(parameterTypeOf(call, index), lowered));
  }

  bool needsLowering() const { return !llvm::all_of(forms_, std::mem_fn(&std::string::empty)); }

  void lower(ImplicitParameters& parameters) {
    const Tree& tree = editor_.tree();
    syntax_ = syntaxOf(editor_, call_);
    syntax_.arguments = wholeArguments(editor_.tokens(), syntax_.arguments);
    prologue_.function = tree.functionOf(call_);
    prologue_.isNeeded = llvm::any_of(call_->arguments(), [&](const Expr* value) {
      return value->HasSideEffects(tree.context());
    });
    const std::string builtin = builtinName(tree, call_);
    if (builtin.empty())
      isKernel(call_->getDirectCallee()) ? passToKernel(parameters) : passToHelper();
    else if (!forms_[0].empty())
      emulate(builtin);
    else
      passToDriver(builtin);
    if (prologue_.steps.empty())
      return;
    // On the ends alone, to be within whatever an outer call puts around the whole.
    editor_.insertBefore(syntax_.callee, prologue_.opening());
    editor_.insertAfter(Span::at(matchingBracket(editor_.tokens(), syntax_.open)),
                        ImageOperands::Prologue::closing);
  }

private:
  bool isSampler(size_t index) const { return index < forms_.size() && forms_[index] == "sampler"; }

  /// The indices of the images and samplers.
  auto loweredArguments() const {
    return llvm::make_filter_range(llvm::seq(forms_.size()),
                                   [this](size_t index) { return !forms_[index].empty(); });
  }

  /// The start of the macro that passes an argument to "HELPER", "KERNEL" or "HIDDEN".
  std::string passing(size_t index, const std::string& place) const {
    return isSampler(index) ? "CLMEND_SAMPLER_TO_" + place + "("
                            : "CLMEND_IMAGE_TO_" + place + "(" + forms_[index] + ", ";
  }

  std::string makePastable(size_t index) {
    return operands_.makePastable(syntax_.arguments[index], call_->getArg(index), prologue_);
  }

  std::string pass(size_t index, const std::string& opening) {
    editor_.wrap(syntax_.arguments[index], opening, ")");
    return makePastable(index);
  }

  void passToHelper() {
    for (const size_t index : loweredArguments())
      pass(index, passing(index, "HELPER"));
  }

  /// Each argument is spelled a second time, among the hidden ones.
  void passToKernel(ImplicitParameters& parameters) {
    prologue_.isNeeded = true;
    std::string hidden;
    for (const size_t index : loweredArguments()) {
      editor_.freeze(syntax_.arguments[index]);
      hidden += " " + passing(index, "HIDDEN") + pass(index, passing(index, "KERNEL")) + ")";
    }
    parameters.passHidden(call_, hidden, "emulated images");
  }

  /// A builtin that stays: one of an image that the target has, or printf, which shows an address.
  void passToDriver(const std::string& builtin) {
    for (const size_t index : loweredArguments())
      if (isSampler(index) && call_->getArg(0)->getType()->isImageType())
        pass(index, "CLMEND_DRIVERS(");
      else if (!isSampler(index) && builtin == "printf")
        pass(index, "CLMEND_ADDRESS_OF(");
      else
        editor_.refuse(syntax_.arguments[index].first,
                       "'" + builtin + "' cannot be given an emulated " +
                           (isSampler(index) ? "sampler" : "image"));
  }

  void emulate(const std::string& builtin) {
    const bool hasSampler = isSampler(1);
    if (call_->getNumArgs() != plainArity(builtin, hasSampler)) {
      editor_.refuse(syntax_.callee.first,
                     plainArity(builtin, hasSampler) > 0 || contains(builtin, "mip")
                         ? "mipmaps (cl_khr_mipmap_image) cannot be emulated"
                         : "'" + builtin + "' cannot be emulated");
      return;
    }
    const std::string& shape = forms_[0];
    const bool isRead = builtin.starts_with("read_");
    const bool isWrite = builtin.starts_with("write_");
    if (wouldStartVectorLiteral())
      editor_.insertBefore(syntax_.callee, "+");
    editor_.replace(syntax_.callee, hasSampler ? "CLMEND_SAMPLE"
                                    : isRead   ? "CLMEND_GET"
                                    : isWrite  ? "CLMEND_PUT"
                                               : "CLMEND_ASK");
    editor_.insertAfter(Span::at(syntax_.open), builtin + ", " + emulationOf(builtin, shape) +
                                                    ", " + shape + ", " +
                                                    (isRead ? axesOf(shape) + ", " : ""));
    if (isRead && call_->getType()->hasFloatingRepresentation())
      editor_.require("clmend_filter_on_" + axesOf(shape));
    for (const size_t index : llvm::seq(forms_.size()))
      if (forms_[index].empty())
        convert(index, isWrite && index == 2);
      else
        makePastable(index);
  }

  /// The macros expand to parentheses, which would make `(int4)read_imagef(...).x` a literal.
  bool wouldStartVectorLiteral() const {
    const size_t after = matchingBracket(editor_.tokens(), syntax_.open) + 1;
    return editor_.token(syntax_.callee.first - 1).is(")") && editor_.token(after).is(".", "[");
  }

  /// The library goes by the type of the coordinates, and takes every colour as a vector.
  void convert(size_t index, bool isColour) {
    const QualType wanted = parameterTypeOf(call_, index);
    const std::string type = spellType(wanted);
    if ((!isColour || lanesOf(wanted) == 1) &&
        type != spellType(call_->getArg(index)->IgnoreImpCasts()->getType()))
      editor_.wrap(syntax_.arguments[index], "(" + type + ")(", ")");
    else
      operands_.keepWhole(syntax_.arguments[index]);
  }

  Editor& editor_;
  ImageOperands& operands_;
  const CallExpr* call_;
  std::vector<std::string> forms_;
  CallSyntax syntax_ = {};
  ImageOperands::Prologue prologue_;
};

} // namespace

std::string loweredFormOf(QualType type, const ShapeSet& lowered) {
  const std::optional<ImageKind> kind = imageKindOf(type);
  return kind && lowered[indexOf(kind->shape)] ? nameOf(kind->shape)
         : type->isSamplerT()                  ? "sampler"
                                               : "";
}

llvm::DenseSet<const FunctionDecl*> lowerImageCalls(Editor& editor, const ShapeSet& lowered,
                                                    ImageOperands& operands,
                                                    ImplicitParameters& parameters) {
  // Inner calls first, since an outer one may move them.
  std::vector<const CallExpr*> calls = editor.tree().all<CallExpr>();
  std::ranges::sort(calls, {}, [&](const CallExpr* call) { return editor.spanOf(call).end; });
  llvm::DenseSet<const FunctionDecl*> kernels;
  for (const CallExpr* call : calls) {
    const FunctionDecl* callee = call->getDirectCallee();
    if (!callee)
      continue;
    if (ImageCall imageCall(editor, lowered, operands, call); imageCall.needsLowering()) {
      imageCall.lower(parameters);
      if (isKernel(callee))
        kernels.insert(callee->getCanonicalDecl());
    }
  }
  return kernels;
}

} // namespace clmend
